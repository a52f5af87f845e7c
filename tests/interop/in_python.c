/* A MEX file that runs Python inside Octave's process, so that the two can share memory.
 *
 *   in_python (LIBRARY, CODE)   LIBRARY is the libpython to load on the first call. */
#include <dlfcn.h>
#include <mex.h>
#include <string.h>

static int (*run_code)(const char *code);

static void bind(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);

    if (!address)
        mexErrMsgIdAndTxt("in_python:load", "%s", dlerror());
    memcpy(function, &address, sizeof address);
}

/* Python's extension modules look for its symbols among the global ones. */
static void start_python(const char *file)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_GLOBAL);
    void (*initialize)(int takes_signals);

    if (!library)
        mexErrMsgIdAndTxt("in_python:load", "%s", dlerror());
    bind(library, "Py_InitializeEx", &initialize);
    bind(library, "PyRun_SimpleString", &run_code);
    initialize(0);
    mexLock();
}

__attribute__((visibility("default"))) void mexFunction(int nlhs, mxArray *plhs[], int nrhs,
                                                        const mxArray *prhs[])
{
    (void)plhs;
    if (nlhs > 0 || nrhs != 2 || !mxIsChar(prhs[0]) || !mxIsChar(prhs[1]))
        mexErrMsgIdAndTxt("in_python:usage", "usage: in_python (LIBRARY, CODE)");
    if (!run_code)
        start_python(mxArrayToString(prhs[0]));
    if (run_code(mxArrayToString(prhs[1])) != 0)
        mexErrMsgIdAndTxt("in_python:failed", "Python raised the error above");
}
