/* The host's side of gpu/mxGPUArray.h. A MEX file cannot see into a gpuArray, so it has the host
 * call this. No address passes through the host, where a user could make one up. */
#include "blazer/canvas.h"
#include "mlang/call.h"

static void use_mailbox(blz_m_call *call)
{
    if (call->count == 1) {
        blz_mailbox_put(blz_m_apply(call, "gpuArray", 1, call->args));
        return;
    }

    blz_array *array = blz_mailbox_take();
    if (array)
        blz_m_return_array(call, blz_m_keep(call, BLZ_OK, &array));
    else
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "no MEX file has left an array");
}

/* clang-format off */
const blz_m_function blz_m_mailbox_functions[] = {
    /* name                run          dispatch   inputs results data variant help */
    {"__blazer_mailbox__", use_mailbox, BLZ_M_OWN, 0, 1, 1, 0, 0,
     "Internal: leaves an array for a MEX file, or takes the one that it has left."},
    {0}};
/* clang-format on */
