/* cuSOLVER has no QR with column pivoting. */
#include "library/dense/small.h"
#include "library/dense/versions.h"

blz_status blz_gpu_pivoted_qr(const blz_job *job)
{
    const blz_solver_detail *detail = job->detail;
    const blz_operand *out = job->outputs;
    const blz_type type = job->output.type;
    blz_written_kernel choose = blz_small_kernel(blz_dense_pivoting_source, type);
    blz_written_kernel reflect = choose;
    blz_sequence sequence = blz_sequence_start(job);
    void *squares =
        blz_sequence_scratch(&sequence, detail->columns, blz_type_size(blz_real_type(type)));
    void *memory[] = {out[0].memory, out[1].memory, out[2].memory, squares};
    struct blz_pivoting_step p = {detail->rows, detail->columns, -1};

    blz_define_number(&choose, "CHOOSING", true);
    blz_define_number(&reflect, "CHOOSING", false);
    for (; p.step < out[1].numel; p.step++) {
        const int64_t later = p.columns - p.step - 1;
        if (p.step >= 0)
            blz_sequence_launch(&sequence, &choose, 1, BLZ_COUNT_OF(memory), memory, &p, sizeof p);
        if (later > 0)
            blz_sequence_launch(&sequence, &reflect, later, BLZ_COUNT_OF(memory), memory, &p,
                                sizeof p);
    }
    return blz_sequence_end(&sequence);
}
