/* Steps that all workers take. Only an agreement has to watch for one that has ended: after it,
 * each is known to be on its way into the step. */
#include "base/numbers.h"
#include "base/stats.h"
#include "workers/state.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Static, as MPI may go on writing them after a wait has failed. */
static blz_vote own_vote, votes[BLZ_MAX_WORKERS];

static blz_status all_have_voted(void *request, bool *is_over)
{
    int done = 0;

    BLZ_TRY(blz_mpi_check(blz_mpi.MPI_Testall(1, request, &done, NULL), "hear from the workers"));
    *is_over = done;
    for (int worker = 0; worker < blz_workers.team.count && !done; worker++) {
        const blz_peer *peer = &blz_workers.peers[worker];
        if (peer->has_ended && peer->farewell.agreements < blz_workers.agreements)
            return blz_fail(BLZ_ERR_WORKER, "worker %d has ended, and so cannot take part in %s",
                            worker + 1, own_vote.subject);
    }
    return BLZ_OK;
}

static blz_status collect_votes(void)
{
    void *request;

    blz_workers.agreements++;
    blz_stat_add(BLZ_STAT_BYTES_SENT, sizeof own_vote);
    BLZ_TRY(blz_mpi_check(blz_mpi.MPI_Iallgather(&own_vote, sizeof own_vote, blz_mpi.byte, votes,
                                                 sizeof own_vote, blz_mpi.byte, blz_workers.group,
                                                 &request),
                          "hear from the workers"));
    return blz_team_wait(all_have_voted, &request);
}

static blz_status broadcast(int root, void *data, int64_t size)
{
    for (int64_t done = 0; done < size && blz_workers.team.count > 1; done += BLZ_PIECE_BYTES) {
        const int piece = (int)blz_min(BLZ_PIECE_BYTES, size - done);
        const int result =
            blz_mpi.MPI_Bcast((char *)data + done, piece, blz_mpi.byte, root, blz_workers.group);
        BLZ_TRY(blz_team_break(blz_mpi_check(result, "broadcast")));
        blz_stat_add(BLZ_STAT_BYTES_SENT, root == blz_workers.team.index ? piece : 0);
    }
    return BLZ_OK;
}

/* `cause` is this worker's own. */
static blz_status fail_as(int worker, char cause[BLZ_MESSAGE_SIZE])
{
    static const char hearsay[] = "on worker ";

    BLZ_TRY(broadcast(worker, cause, BLZ_MESSAGE_SIZE));
    if (worker == blz_workers.team.index || strncmp(cause, hearsay, strlen(hearsay)) == 0)
        return blz_fail(votes[worker].status, "%s", cause);
    /* To this worker, what the other lacks is no reason to fall back. */
    return blz_fail(votes[worker].status == BLZ_ERR_UNSUPPORTED ? BLZ_ERR_WORKER
                                                                : votes[worker].status,
                    "%s%d: %s", hearsay, worker + 1, cause);
}

static blz_status judge_votes(char cause[BLZ_MESSAGE_SIZE])
{
    for (int worker = 0; worker < blz_workers.team.count; worker++) {
        if (votes[worker].status != BLZ_OK)
            return fail_as(worker, cause);
    }
    for (int worker = 1; worker < blz_workers.team.count; worker++) {
        const char *subject = votes[worker].subject;
        if (strcmp(votes[0].subject, subject) != 0)
            return blz_fail(BLZ_ERR_WORKER,
                            "the workers disagree: worker 1 is at %s, and worker %d at %s",
                            votes[0].subject, worker + 1, subject);
        if (votes[0].digest != votes[worker].digest)
            return blz_fail(BLZ_ERR_WORKER,
                            "workers 1 and %d disagree on the sizes or ranges of %s", worker + 1,
                            subject);
    }
    return BLZ_OK;
}

blz_status blz_team_agree(const blz_vote *vote, int64_t *numbers)
{
    char cause[BLZ_MESSAGE_SIZE] = "";

    if (vote->status != BLZ_OK)
        snprintf(cause, sizeof cause, "%s", blz_last_error());
    blz_status status = blz_team_enter();
    own_vote = *vote;
    if (status == BLZ_OK && blz_workers.team.count > 1)
        status = blz_team_break(collect_votes());
    else if (status == BLZ_OK)
        votes[0] = *vote;
    if (status == BLZ_OK)
        status = judge_votes(cause);
    for (int worker = 0; worker < blz_workers.team.count && numbers && status == BLZ_OK; worker++)
        numbers[worker] = votes[worker].number;
    return blz_team_leave(status);
}

blz_status blz_team_broadcast(int root, void *data, int64_t size)
{
    const blz_status status = blz_team_enter();

    return blz_team_leave(status == BLZ_OK ? broadcast(root, data, size) : status);
}

static blz_status gather_in_turn(char *all, const int64_t *sizes)
{
    for (int worker = 0; worker < blz_workers.team.count; all += sizes[worker++])
        BLZ_TRY(broadcast(worker, all, sizes[worker]));
    return BLZ_OK;
}

static blz_status gather(void *all, const int64_t *sizes)
{
    static int counts[BLZ_MAX_WORKERS];
    static int starts[BLZ_MAX_WORKERS];
    const void *in_place = (const char *)1; /* NOLINT: Open MPI's MPI_IN_PLACE */
    int64_t total = 0;

    if (blz_workers.team.count == 1)
        return BLZ_OK;
    for (int worker = 0; worker < blz_workers.team.count; total += sizes[worker++]) {
        if (total + sizes[worker] > INT_MAX)
            return gather_in_turn(all, sizes);
        starts[worker] = (int)total;
        counts[worker] = (int)sizes[worker];
    }
    blz_stat_add(BLZ_STAT_BYTES_SENT, sizes[blz_workers.team.index]);
    const int result = blz_mpi.MPI_Allgatherv(in_place, 0, blz_mpi.byte, all, counts, starts,
                                              blz_mpi.byte, blz_workers.group);
    return blz_team_break(blz_mpi_check(result, "gather"));
}

blz_status blz_team_gather(void *all, const int64_t *sizes)
{
    const blz_status status = blz_team_enter();

    return blz_team_leave(status == BLZ_OK ? gather(all, sizes) : status);
}

blz_status blz_team_exchange(const blz_transfer *transfers, int count)
{
    blz_requests requests = {0};
    blz_status status = blz_team_enter();

    for (int i = 0; i < count && status == BLZ_OK; i++)
        status = blz_team_break(blz_team_post(&transfers[i], BLZ_TAG_EXCHANGE, &requests));
    if (status == BLZ_OK && requests.count > 0)
        status = blz_team_break(blz_mpi_check(
            blz_mpi.MPI_Waitall(requests.count, requests.items, NULL), "exchange data"));
    free(requests.items);
    return blz_team_leave(status);
}
