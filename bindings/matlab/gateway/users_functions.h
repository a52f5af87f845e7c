/* Answers the library's questions about users' functions; see mlang/host.h and blazer_scope.m. */
#ifndef BLZ_MATLAB_USERS_FUNCTIONS_H
#define BLZ_MATLAB_USERS_FUNCTIONS_H

#include "invocation.h"
#include "mlang/host.h"

/* It lasts until the call ends. `args` are those of the table's function. */
const blz_m_host *create_host(invocation *self, const mxArray **args);

#endif
