function dlpack_from_octave (peer)
  % DLPack round trips between Octave and PEER, a Python library that runs in this process.
  start_python ();
  python ("sys.path += ['%s', '%s']", interop_file (), interop_file ("..", "..", "examples"));
  python ("from dlpack_capsules import Tensor, address_of");
  python ("from peers import Peer; peer = Peer('%s')", peer);

  % NumPy 1 has no versioned tensors, and does not pass on a tensor that it has taken.
  is_limited = strcmp (peer, "numpy");
  for versioned = unique ([false, ! is_limited])
    pointer = from_octave (versioned);
    if ! is_limited
      back_to_octave (versioned, pointer);
    end
    from_python_and_back (versioned);
  end
  printf ("%s: the round trips kept their pointers\n", peer);
end

function pointer = from_octave (versioned)
  G = gpuArray (single ([1 2 3; 4 5 6])) * 10;
  pointer = blazer.pointer (G);
  python ("a = peer.take(Tensor(%d, %d))", blazer.to_dlpack (G, "Versioned", versioned), versioned);
  clear G;
  assert (python_integer ("peer.pointer(a)"), pointer);
  python ("assert a.tolist() == [[10, 20, 30], [40, 50, 60]]");
end

function back_to_octave (versioned, pointer)
  tensor = python_integer (sprintf ("address_of(a, %d)", versioned));
  back = blazer.from_dlpack (tensor, "Versioned", versioned);
  python ("del a");
  assert (blazer.pointer (back), pointer);
  assert_same (gather (back), single ([10 20 30; 40 50 60]));
end

function from_python_and_back (versioned)
  python ("a = peer.counting(4, 6)[1:, ::2]");
  before = blazer.stats ();
  tensor = python_integer (sprintf ("address_of(a, %d)", versioned));
  G = blazer.from_dlpack (tensor, "Versioned", versioned);
  python ("b = peer.take(Tensor(%d))", blazer.to_dlpack (G));
  assert (blazer.stats (), before);
  python ("assert peer.pointer(b) == peer.pointer(a) and b.tolist() == a.tolist()");
  python ("del a, b");
  assert (gather (G + 1), [7 9 11; 13 15 17; 19 21 23]);
end

% With the library and the search path of the Python program.
function start_python ()
  ask = @(expression) strtrim (run_program (test_python (), "-c", ...
                                            ["import sys, sysconfig; print(" expression ")"]));
  library = ask ("'/'.join(sysconfig.get_config_vars('LIBDIR', 'INSTSONAME'))");
  home = ask ("sys.base_prefix");
  search = ask ("':'.join(sys.path[1:])");
  setenv ("PYTHONHOME", home);
  setenv ("PYTHONPATH", search);
  in_python (library, "import sys; sys.dont_write_bytecode = True");
end

function python (varargin)
  in_python ("", sprintf (varargin{:}));
end

% Through Python's environment, which is Octave's too.
function number = python_integer (expression)
  python ("import os; os.environ['ANSWER'] = '%%016x' %% (%s)", expression);
  number = hex2num (getenv ("ANSWER"), "uint64");
end
