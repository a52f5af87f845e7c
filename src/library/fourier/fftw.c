/* FFTW, on the CPU. The host may use the same copy, whose planner has one number of threads and one
 * store of wisdom. Both are put aside while a plan is made: the host's are then as they were, and
 * the plan, with its rounding, does not depend on what the host has measured. */
#include "base/error.h"
#include "base/library.h"
#include "base/numbers.h"
#include "base/threads.h"
#include "graph/mirror.h"
#include "library/fourier/binding.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIGN_FORWARD = -1,
    SIGN_BACKWARD = 1,
    ESTIMATE = 1 << 6, /* plans by rule, without touching the arrays */
    POINTS_FOR_A_THREAD = 1 << 15,
    PRIME_TABLES = 10,
    LEAST_ENTRIES = 1 << 12 /* room for the planner itself */
};

typedef struct {
    ptrdiff_t length, input_stride, output_stride;
} loop;

typedef void *real_planner(int rank, const loop *axes, int batch_rank, const loop *batches,
                           void *input, void *output, unsigned flags);
typedef void executor(void *plan, void *input, void *output);

typedef struct {
    const char *prefix, *file, *threads_file;
    bool is_loaded, has_threads;

    void *(*plan_complex)(int rank, const loop *axes, int batch_rank, const loop *batches,
                          void *input, void *output, int sign, unsigned flags);
    real_planner *plan_from_real, *plan_to_real;
    executor *execute_complex, *execute_from_real, *execute_to_real;
    void (*destroy_plan)(void *plan);
    char *(*export_wisdom)(void);
    int (*import_wisdom)(const char *wisdom);
    void (*forget_wisdom)(void);

    int (*init_threads)(void);
    int (*get_threads)(void);
    void (*set_threads)(int count);
} precision;

static precision precisions[] = {
    {.prefix = "fftw_", .file = "libfftw3.so.3", .threads_file = "libfftw3_threads.so.3"},
    {.prefix = "fftwf_", .file = "libfftw3f.so.3", .threads_file = "libfftw3f_threads.so.3"}};

/* Only execution is safe from several threads. */
static pthread_mutex_t planner_lock = PTHREAD_MUTEX_INITIALIZER;

static bool bind_all(const precision *p, const char *file, const blz_symbol *symbols, int count)
{
    void *library = blz_library_open((const char *const[]){file, NULL});
    bool found = library != NULL;

    for (int i = 0; i < count && found; i++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", p->prefix, symbols[i].name);
        found = blz_library_bind(library, name, symbols[i].function);
    }
    return found;
}

/* Before 3.3.9 the number of threads cannot be read, and so is left alone. */
static void load_precision(precision *p)
{
    const blz_symbol symbols[] = {
        {"plan_guru64_dft", &p->plan_complex},
        {"plan_guru64_dft_r2c", &p->plan_from_real},
        {"plan_guru64_dft_c2r", &p->plan_to_real},
        {"execute_dft", &p->execute_complex},
        {"execute_dft_r2c", &p->execute_from_real},
        {"execute_dft_c2r", &p->execute_to_real},
        {"destroy_plan", &p->destroy_plan},
        {"export_wisdom_to_string", &p->export_wisdom},
        {"import_wisdom_from_string", &p->import_wisdom},
        {"forget_wisdom", &p->forget_wisdom},
    };
    const blz_symbol thread_symbols[] = {
        {"init_threads", &p->init_threads},
        {"planner_nthreads", &p->get_threads},
        {"plan_with_nthreads", &p->set_threads},
    };

    p->is_loaded = bind_all(p, p->file, symbols, BLZ_COUNT_OF(symbols));
    p->has_threads =
        p->is_loaded && bind_all(p, p->threads_file, thread_symbols, BLZ_COUNT_OF(thread_symbols));
}

static void load_precisions(void)
{
    for (int i = 0; i < BLZ_COUNT_OF(precisions); i++)
        load_precision(&precisions[i]);
}

static blz_status load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load_precisions);
    for (int i = 0; i < BLZ_COUNT_OF(precisions); i++) {
        if (!precisions[i].is_loaded)
            return blz_fail(BLZ_ERR_UNSUPPORTED, "FFTW (%s) was not found", precisions[i].file);
    }
    return BLZ_OK;
}

static bool accepts(const blz_fft_problem *problem)
{
    (void)problem;
    return true;
}

/* FFTW lists the slowest axis first. */
static void *plan_problem(const precision *p, const blz_fft_problem *problem, const blz_job *job)
{
    const int rank = (int)problem->rank;
    void *input = job->inputs[0].memory;
    void *output = job->output.memory;
    int64_t read = problem->inner;
    int64_t written = problem->inner;
    loop axes[BLZ_MAX_FFT_RANK];

    for (int i = 0; i < rank; i++) {
        const int64_t length = problem->lengths[i];
        axes[rank - 1 - i] = (loop){length, read, written};
        read *= i == 0 && problem->kind == BLZ_FFT_TO_REAL ? blz_half_length(length) : length;
        written *= i == 0 && problem->kind == BLZ_FFT_FROM_REAL ? blz_half_length(length) : length;
    }

    const loop batches[] = {{problem->outer, read, written}, {problem->inner, 1, 1}};
    if (problem->kind == BLZ_FFT_FROM_REAL)
        return p->plan_from_real(rank, axes, 2, batches, input, output, ESTIMATE);
    if (problem->kind == BLZ_FFT_TO_REAL)
        return p->plan_to_real(rank, axes, 2, batches, input, output, ESTIMATE);
    return p->plan_complex(rank, axes, 2, batches, input, output,
                           problem->kind == BLZ_FFT_FORWARD ? SIGN_FORWARD : SIGN_BACKWARD,
                           ESTIMATE);
}

static int threads_for(const blz_fft_problem *problem)
{
    const int64_t points = problem->inner * blz_fft_points(problem) * problem->outer;

    return (int)blz_min(blz_thread_count(), blz_divide_up(points, POINTS_FOR_A_THREAD));
}

static blz_status plan_apart(const precision *p, const blz_job *job, blz_fft_plan *plan)
{
    const int threads = threads_for(&plan->problem);
    const int hosts_threads = p->has_threads ? p->get_threads() : threads;
    const bool differs = threads != hosts_threads && p->init_threads();
    char *hosts_wisdom = p->export_wisdom();

    if (!hosts_wisdom)
        return blz_fail_host_memory();
    p->forget_wisdom();
    if (differs)
        p->set_threads(threads);
    plan->handle = plan_problem(p, &plan->problem, job);
    if (differs)
        p->set_threads(hosts_threads);
    p->forget_wisdom();
    p->import_wisdom(hosts_wisdom);
    free(hosts_wisdom);
    return plan->handle ? BLZ_OK : blz_fail(BLZ_ERR_DEVICE, "FFTW failed to plan a transform");
}

/* FFTW aborts where it cannot allocate its tables, so that is tried first. A large prime factor
 * becomes a convolution, with several tables of twice its length. */
static blz_status check_room(const blz_fft_problem *problem)
{
    const size_t element = 2 * (problem->is_single ? sizeof(float) : sizeof(double));
    int64_t entries = LEAST_ENTRIES;

    for (int i = 0; i < problem->rank; i++)
        entries += problem->lengths[i] + PRIME_TABLES * blz_greatest_factor(problem->lengths[i]);

    void *volatile trial = malloc((size_t)entries * element);
    if (!trial)
        return blz_fail(BLZ_ERR_MEMORY, "Out of memory on device: FFTW has no room for a plan");
    free(trial);
    return BLZ_OK;
}

static blz_status create(const blz_job *job, blz_fft_plan *plan)
{
    BLZ_TRY(check_room(&plan->problem));
    pthread_mutex_lock(&planner_lock);
    const blz_status status = plan_apart(&precisions[plan->problem.is_single], job, plan);
    pthread_mutex_unlock(&planner_lock);
    return status;
}

static blz_status run(blz_device *device, const blz_fft_plan *plan, const blz_fft_memory *memory)
{
    const precision *p = &precisions[plan->problem.is_single];
    executor *const executors[] = {[BLZ_FFT_FORWARD] = p->execute_complex,
                                   [BLZ_FFT_BACKWARD] = p->execute_complex,
                                   [BLZ_FFT_FROM_REAL] = p->execute_from_real,
                                   [BLZ_FFT_TO_REAL] = p->execute_to_real};

    (void)device;
    executors[plan->problem.kind](plan->handle, memory->input, memory->output);
    return BLZ_OK;
}

static void destroy(blz_device *device, const blz_fft_plan *plan)
{
    (void)device;
    pthread_mutex_lock(&planner_lock);
    precisions[plan->problem.is_single].destroy_plan(plan->handle);
    pthread_mutex_unlock(&planner_lock);
}

const blz_fft_binding blz_fftw_binding = {load, accepts, create, run, destroy};
