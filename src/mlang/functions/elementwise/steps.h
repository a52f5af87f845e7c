/* Steps that the element-wise functions share. */
#ifndef BLZ_MLANG_FUNCTIONS_ELEMENTWISE_STEPS_H
#define BLZ_MLANG_FUNCTIONS_ELEMENTWISE_STEPS_H

#include "kernel/op.h"
#include "mlang/call.h"

/* A row of the op table, even one with no M name. Operands that it does not take are ignored. */
blz_array *blz_m_operate(blz_m_call *call, blz_op op, blz_array *a, blz_array *b, blz_array *c);
/* Runs the row that the function's variant names, on all the arguments. */
void blz_m_run_variant(blz_m_call *call);

/* The call's argument `index`, on the device. */
blz_array *blz_m_operand(blz_m_call *call, int index);
/* Likewise, with integers and logicals as doubles. */
blz_array *blz_m_float_operand(blz_m_call *call, int index);
/* Likewise; a complex argument is an error. */
blz_array *blz_m_real_operand(blz_m_call *call, int index, const char *what);
/* Likewise, or a number if the call has not so many arguments. */
blz_array *blz_m_real_operand_or(blz_m_call *call, int index, const char *what, double otherwise);

#endif
