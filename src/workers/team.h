/* The processes of an MPI job, and the bytes that pass between them. Outside a job there is one
 * worker, and MPI is never opened. Workers count from 0 here, and from 1 in messages.
 *
 * No call waits for a worker that has ended: it fails, and so does every later one. */
#ifndef BLZ_WORKERS_TEAM_H
#define BLZ_WORKERS_TEAM_H

#include "blazer/core.h"

enum { BLZ_MAX_WORKERS = 4096, BLZ_ANY_WORKER = -1, BLZ_ANY_TAG = -1 };

typedef struct {
    int index, count;
} blz_team;

/* The first call starts MPI, which waits for the other workers to do so. */
blz_status blz_team_join(blz_team *out);

/* ---- Letters. Those from one worker arrive in order. ---- */

typedef struct {
    int from;
    int tag; /* BLZ_ANY_TAG matches those from 0 up; those below it are the library's own */
    int64_t size;
    void *data; /* from malloc */
} blz_letter;

/* A worker that waits for anything takes in letters, so two may send before either receives. */
blz_status blz_team_send(int to, int tag, const void *data, int64_t size);
blz_status blz_team_receive(int from, int tag, blz_letter *out);
/* Does not wait, and leaves the letter and its data where they are. */
blz_status blz_team_probe(int from, int tag, bool *found, blz_letter *out);

/* ---- Steps that all workers take together. Each begins with an agreement. ---- */

typedef struct {
    char subject[104]; /* the step in words, with the sizes and types that must be the same */
    uint64_t digest;   /* of whatever else must be */
    int64_t number;    /* each worker's own */
    int64_t status;    /* of its preparations; the cause is its latest error */
} blz_vote;

/* Fails on every worker if it fails on one, or if two differ. `numbers`, unless NULL, gets each
 * worker's. */
blz_status blz_team_agree(const blz_vote *vote, int64_t *numbers);

blz_status blz_team_broadcast(int root, void *data, int64_t size);
/* Each worker has filled in its own part of `all`, where the parts follow one another. */
blz_status blz_team_gather(void *all, const int64_t *sizes);

typedef struct {
    int peer;
    bool is_outgoing;
    void *data;
    int64_t size;
} blz_transfer;

blz_status blz_team_exchange(const blz_transfer *transfers, int count);

#endif
