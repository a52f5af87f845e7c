function specs = specs_of (names, forms, varargin)
  % A spec for each of NAMES, a text of words. In FORMS, F stands for the name.
  specs = [];
  for name = strsplit (names)
    named = cellfun (@(form) regexprep (form, '\<F\>', name{1}), forms, "UniformOutput", false);
    specs = [specs; spec(name{1}, named, varargin{:})];
  end
end
