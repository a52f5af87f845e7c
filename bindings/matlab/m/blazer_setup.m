function blazer_setup (layout)
  % blazer_setup ()
  % blazer_setup ('-R2017b')
  %
  % Compile Blazer's MEX gateway into this folder. It is needed once, unless the build found MATLAB.
  % Complex values are interleaved (-R2018a), unless the older layout is asked for, which costs a
  % copy of each complex array that is moved.
  if nargin == 0
    layout = '-R2018a';
  elseif ~any (strcmp (layout, {'-R2017b', '-R2018a'}))
    error ('blazer:argument', 'blazer_setup: the layout must be ''-R2018a'' or ''-R2017b''');
  end
  blazer_require_alone ();

  folder = fileparts (mfilename ('fullpath'));
  gateway = fullfile (folder, 'gateway');
  library = fileparts (folder);
  files = dir (fullfile (gateway, '*.c'));
  sources = fullfile (gateway, {files.name});
  search_path = ['-Wl,-rpath,', library];
  if exist ('OCTAVE_VERSION', 'builtin')
    options = {search_path, '-o', fullfile(folder, 'blazer_call.mex')};
  else
    options = {['LDFLAGS=$LDFLAGS ', search_path], 'CFLAGS=$CFLAGS -std=c11', ...
               '-outdir', folder, '-output', 'blazer_call'};
  end
  mex (char (layout), options{:}, ['-I', gateway], sources{:}, ['-L', library], '-lblazer');
  clear ('blazer_call');
  rehash ();
end
