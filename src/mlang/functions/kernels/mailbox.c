/* The host's side of gpu/mxGPUArray.h. A MEX file cannot see into a gpuArray, so it has the host
 * call this. No address passes through the host, where a user could make one up. */
#include "blazer/canvas.h"
#include "mlang/call.h"

/* By a whole call of gpuArray, which takes sparse matrices too. */
static void leave_array(blz_m_call *call)
{
    blz_m_call upload = {
        .function = blz_m_find("gpuArray"), .args = call->args, .count = 1, .wanted = 1};

    if (blz_m_check(call, blz_m_run(&upload)))
        blz_mailbox_put(upload.results[0].array);
    blz_m_end(&upload);
}

static void use_mailbox(blz_m_call *call)
{
    if (call->count == 1) {
        leave_array(call);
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
