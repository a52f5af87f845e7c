function tests = container_suite ()
  % gpuArrays inside other values, and in the functions that check arguments.
  tests = localfunctions ();
end

function test_containers_keep_arrays_on_the_device ()
  g = gpuArray ([1, 2, 3]);
  before = blazer.stats ();
  records(2).a = g;
  map = containers.Map ({"a", "b"}, {g, 1});
  map("c") = g;
  [dealt, ~] = deal (g);
  held = {records(2).a, struct("a", g).a, setfield(struct (), "a", g).a, map("a"), map("c"), ...
          values(map){1}, dealt, [{1}, g]{2}, [g; {1}]{1}, cell2struct({g}, "a").a, ...
          struct2cell(records(2)){1}, getfield(records(2), "a"), repmat({g}, 2){4}, ...
          feval(@(x) x, g), nthargout(1, @(x) x, g), orderfields(records)(2).a, ...
          subsref({g}, substruct ("{}", {1})), subsasgn({}, substruct ("{}", {1}), g){1}, ...
          structfun(@(x) x, records(2), "UniformOutput", false).a, full(g), ...
          cat(3, {1}, g){2}, ...
          cellfun(@(x) x, {g}, "UniformOutput", false){1}};
  assert (cellfun (@isgpuarray, held), true (size (held)));
  assert (blazer.stats ().bytes_downloaded, before.bytes_downloaded);
  assert (size ([{1}, gpuArray([])]), [1, 1]);
end

function test_a_device_value_is_a_key ()
  map = containers.Map ([1, 2], {"one", "two"});
  key = gpuArray (2);
  assert (map(key), "two");
  assert ([isKey(map, key), isKey(map, key + 1)], [true, false]);
end

function test_classdef_properties ()
  text = {"classdef holder < handle", "properties", "data", "end", "methods", ...
          "function bump (self, by)", "self.data(2) = self.data(2) + by;", "end", ...
          "function y = perms (self, x)", "y = class (x);", "end", "end", "end"};
  [folder, remover] = scratch_folder ("holder.m", text);
  in_child ({["addpath ('" folder "');"], "h = holder (); h.data = gpuArray ([1 2 3]);", ...
             "bump (h, gpuArray (5)); h.bump (1); h.data(1) = 9;", ...
             "assert (isgpuarray (h.data)); assert (gather (h.data), [9 8 3]);", ...
             "assert (perms (h, h.data), 'gpuArray');"});
end

function test_uniform_outputs ()
  items = {gpuArray([1, 2]), gpuArray([3, 4, 5])};
  assert (gather (cellfun (@sum, items)), [3, 12]);
  assert (gather (cellfun ("mean", items)), [1.5, 4]);
  assert (gather (cellfun (@(x) x(1) > 1, items)), [false, true]);
  assert (gather (structfun (@max, cell2struct (items, {"a", "b"}, 2))), [2; 5]);
  assert ([cellfun("length", items), cellfun(@isempty, items)], [2, 3, 0, 0]);
end

function test_isequal_of_containers ()
  h = [1, 2, 3];
  g = gpuArray (h);
  assert (isequal ({g, "a"}, {h, "a"}) && isequal ({h}, {g}) && isequal ({g}, {g}, {h}));
  assert (isequal (struct ("a", {g, 1}), struct ("a", {h, 1})));
  assert (! isequal ({g}, {g + 1}) && ! isequal (struct ("a", g), struct ("a", h')));
  assert (isequaln ({g * NaN}, {h * NaN}));
end

function test_argument_checks ()
  g = gpuArray (single ([1, 2, 3]));
  validateattributes (g, {"numeric"}, {"vector", "positive", "finite", "real", "numel", 3});
  validateattributes (g, {"single"}, {"nonempty"});
  validateattributes (g, {"gpuArray"}, {"<", 4});
  assert_error (@() validateattributes (g, {"double", "integer"}, {}), "must be of class");
  assert_error (@() validateattributes (-g, {"float"}, {"positive"}), "must be positive");
  assert (isa (g, {"numeric", "float", "integer", "single"}), [true, true, false, false]);
  mustBePositive (g);
  assert_error (@() mustBeNegative (g), "must be negative");

  parser = inputParser ();
  parser.addRequired ("x", @isnumeric);
  parser.addOptional ("y", g, @(y) all (y > 0));
  parser.addParameter ("z", 0, @(z) validateattributes (z, {"numeric"}, {"row"}));
  parser.parse (g, 2 * g, "z", g);
  assert (structfun (@isgpuarray, parser.Results), true (3, 1));
end

function test_whos ()
  g = gpuArray (single (ones (2, 3)));
  entry = whos ("g");
  assert ({entry.class, entry.size, entry.bytes}, {"gpuArray", [2, 3], 24});
  assert (any (regexp (evalc ("whos g"), '2x3 +24 +gpuArray')));
  assert (typeinfo (g), "gpuArray");
end
