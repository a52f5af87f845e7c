/* Calls that the library leaves to the host; see blazer_on_host.m. */
#ifndef BLZ_MATLAB_ON_HOST_H
#define BLZ_MATLAB_ON_HOST_H

#include "invocation.h"
#include "mlang/mlang.h"

/* For a function that the table lacks. Its name is NULL if memory is exhausted. */
blz_m_function fallback_row(const char *name);

/* The call must have been ended, since an error of the host's function passes through. */
void run_on_host(invocation *self, const blz_m_call *call, const request *asked);

#endif
