# Run by pkg install, which then installs all that is in ../inst.
JOBS ?= $(shell nproc)

.PHONY: all
all:
	cmake -S blazer -B blazer/build $(if $(MKOCTFILE),-DMKOCTFILE="$(MKOCTFILE)") \
	    -DCMAKE_INSTALL_LIBDIR=lib -DBLAZER_TESTS=OFF -DBLAZER_FORTRAN=OFF -DBLAZER_MATLAB=OFF \
	    -DBLAZER_WOLFRAM=OFF
	cmake --build blazer/build --parallel $(JOBS)
	cmake --install blazer/build --prefix ../inst/prefix
	@test -f ../inst/prefix/lib/blazer/octave/__blazer__.oct || \
	    { echo "Octave's development files are missing." >&2; exit 1; }
