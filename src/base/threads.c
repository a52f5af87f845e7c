#include "base/threads.h"

#include "base/error.h"
#include "base/launcher.h"
#include "base/numbers.h"
#include "base/settings.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_THREADS = 1024,
    POLLS_BEFORE_SLEEP = 200, /* kernels come in bursts, and waking a sleeper costs about as much */
    COPY_CHUNK = 1 << 20
};

typedef struct {
    blz_task *task;
    void *context;
    int64_t count;
    _Atomic int64_t next;
    atomic_int helpers; /* workers inside this job */
} job;

static struct {
    pthread_mutex_t owner; /* held by the one caller whose job the workers share */
    pthread_mutex_t lock;  /* guards `current` and `numbered` */
    pthread_cond_t posted;
    job *current;
    atomic_uint generation;
    atomic_int wanted;
    int started, numbered;
} pool = {.owner = PTHREAD_MUTEX_INITIALIZER,
          .lock = PTHREAD_MUTEX_INITIALIZER,
          .posted = PTHREAD_COND_INITIALIZER,
          .wanted = 1};

static void work_on(job *work, int worker)
{
    for (;;) {
        const int64_t index = atomic_fetch_add(&work->next, 1);
        if (index >= work->count)
            return;
        work->task(work->context, worker, index);
    }
}

static job *await_job(unsigned *seen)
{
    for (int i = 0; i < POLLS_BEFORE_SLEEP && atomic_load(&pool.generation) == *seen; i++)
        sched_yield();

    pthread_mutex_lock(&pool.lock);
    while (atomic_load(&pool.generation) == *seen)
        pthread_cond_wait(&pool.posted, &pool.lock);
    *seen = atomic_load(&pool.generation);
    job *work = pool.current;
    if (work)
        atomic_fetch_add(&work->helpers, 1);
    pthread_mutex_unlock(&pool.lock);
    return work;
}

static void *serve(void *unused)
{
    unsigned seen = 0;

    pthread_mutex_lock(&pool.lock);
    const int worker = ++pool.numbered;
    pthread_mutex_unlock(&pool.lock);
    for (;;) {
        job *work = await_job(&seen);
        if (work) {
            work_on(work, worker);
            atomic_fetch_sub(&work->helpers, 1);
        }
    }
    return unused;
}

/* Workers block all signals, which belong to the host. If one cannot start, fewer do the work. */
static void start_workers(void)
{
    sigset_t all, before;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool.started < blz_thread_count() - 1) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve, NULL) != 0)
            break;
        pthread_detach(thread);
        pool.started++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void forget_workers_after_fork(void)
{
    pthread_mutex_init(&pool.owner, NULL);
    pthread_mutex_init(&pool.lock, NULL);
    pthread_cond_init(&pool.posted, NULL);
    pool.current = NULL;
    pool.started = 0;
    pool.numbered = 0;
}

blz_status blz_threads_configure(void)
{
    static atomic_flag configured = ATOMIC_FLAG_INIT;
    cpu_set_t allowed;
    int64_t count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;

    /* A job's processes on one machine share its cores, even if none is bound to its own. */
    count = blz_max(1, blz_min(count, sysconf(_SC_NPROCESSORS_ONLN) / blz_local_size()));
    BLZ_TRY(blz_setting_count("BLAZER_THREADS", 1, MAX_THREADS, &count));
    if (!atomic_flag_test_and_set(&configured)) {
        pthread_atfork(NULL, NULL, forget_workers_after_fork);
        atomic_store(&pool.wanted, (int)count);
    }
    return BLZ_OK;
}

int blz_thread_count(void)
{
    return atomic_load(&pool.wanted);
}

static void post(job *work)
{
    pthread_mutex_lock(&pool.lock);
    pool.current = work;
    if (work) {
        atomic_fetch_add(&pool.generation, 1);
        pthread_cond_broadcast(&pool.posted);
    }
    pthread_mutex_unlock(&pool.lock);
}

void blz_parallel_for(int64_t count, blz_task *task, void *context)
{
    job work = {.task = task, .context = context, .count = count};

    if (count < 2 || blz_thread_count() == 1 || pthread_mutex_trylock(&pool.owner) != 0) {
        work_on(&work, 0);
        return;
    }
    if (pool.started < blz_thread_count() - 1)
        start_workers();
    post(&work);
    work_on(&work, 0);
    post(NULL);
    while (atomic_load(&work.helpers) > 0)
        sched_yield();
    pthread_mutex_unlock(&pool.owner);
}

typedef struct {
    char *to;
    const char *from;
    int64_t bytes;
} copy_job;

static void copy_chunk(void *context, int worker, int64_t index)
{
    const copy_job *copy = context;
    const int64_t start = index * COPY_CHUNK;

    (void)worker;
    memcpy(copy->to + start, copy->from + start, (size_t)blz_min(COPY_CHUNK, copy->bytes - start));
}

void blz_parallel_copy(void *to, const void *from, size_t bytes)
{
    copy_job copy = {to, from, (int64_t)bytes};

    blz_parallel_for(blz_divide_up(copy.bytes, COPY_CHUNK), copy_chunk, &copy);
}
