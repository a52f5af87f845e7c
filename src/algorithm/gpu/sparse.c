/* Sums along the lines of sparse matrices, and triangular solves. */
#include "algorithm/sparse.h"
#include "algorithm/gpu/sequence.h"

extern const char blz_line_sums_source[];
extern const char blz_sparse_arguments_source[];
extern const char blz_sparse_numbers_source[];
extern const char blz_substitute_source[];

/* The first input is the starts. */
static blz_written_kernel sparse_kernel(const blz_job *job, const char *source)
{
    blz_written_kernel kernel =
        blz_kernel_of(blz_sparse_arguments_source, blz_sparse_numbers_source, source);

    kernel.uses_double = blz_real_type(job->output.type) == BLZ_DOUBLE;
    blz_define(&kernel, "T", kernel.uses_double ? "double" : "float");
    blz_define_number(&kernel, "PARTS", blz_part_count(job->output.type));
    blz_define_place(&kernel, job->inputs[0].type);
    return kernel;
}

static void launch(blz_sequence *sequence, const blz_job *job, const blz_written_kernel *kernel,
                   int input_count, int64_t blocks, const void *arguments, size_t argument_size)
{
    void *memory[BLZ_MAX_JOB_INPUTS + 1];

    for (int i = 0; i < input_count; i++)
        memory[i] = job->inputs[i].memory;
    memory[input_count] = job->output.memory;
    blz_sequence_launch(sequence, kernel, blocks, input_count + 1, memory, arguments,
                        argument_size);
}

blz_status blz_gpu_line_sums(const blz_job *job)
{
    const struct blz_line_sum_arguments *p = job->detail;
    const int64_t blocks = p->tiles * blz_divide_up(p->columns, BLZ_TILE_COLUMNS);
    blz_written_kernel kernel = sparse_kernel(job, blz_line_sums_source);
    blz_sequence sequence = blz_sequence_start(job);

    blz_define_number(&kernel, "WEIGHTED", job->inputs[BLZ_SUM_VALUES].memory != NULL);
    launch(&sequence, job, &kernel, BLZ_SUM_VALUES + 1, blocks, p, sizeof *p);
    return blz_sequence_end(&sequence);
}

blz_status blz_gpu_substitute(const blz_job *job)
{
    const blz_substitution_detail *detail = job->detail;
    struct blz_substitution_arguments p = {.size = detail->size, .is_upper = detail->is_upper};
    blz_written_kernel kernel = sparse_kernel(job, blz_substitute_source);
    blz_sequence sequence = blz_sequence_start(job);

    for (int64_t i = 0; i < detail->sweep_count; i++) {
        p.blocks = detail->sweeps[i].blocks;
        p.steps = detail->sweeps[i].steps;
        launch(&sequence, job, &kernel, BLZ_TRIANGLE_STEPS + 1, p.blocks * detail->columns, &p,
               sizeof p);
        p.first_step += p.blocks * p.steps;
    }
    return blz_sequence_end(&sequence);
}
