/* What the files of this folder share. One lock guards it, and every call of MPI. */
#ifndef BLZ_WORKERS_STATE_H
#define BLZ_WORKERS_STATE_H

#include "base/error.h"
#include "workers/mpi.h"
#include "workers/team.h"

/* MPI's tags, by what a message is for. */
enum { BLZ_TAG_ENVELOPE, BLZ_TAG_CONTENTS, BLZ_TAG_EXCHANGE, BLZ_TAG_FAREWELL };

/* MPI counts in an int, so longer data goes in pieces. */
enum { BLZ_PIECE_BYTES = 1 << 30 };

/* All that one worker has done with another. It is sent as a farewell, so that the other can tell
 * whether what it waits for will come. */
typedef struct {
    int64_t agreements, letters_sent, letters_received;
} blz_dealings;

typedef struct {
    blz_dealings ours, farewell;
    bool has_ended;
} blz_peer;

typedef struct {
    blz_team team;
    void *group; /* NULL for a lone worker */
    blz_peer *peers;
    int64_t agreements;
    char breakage[BLZ_MESSAGE_SIZE]; /* why no more can be done; else empty */
} blz_team_state;

extern blz_team_state blz_workers;

/* team.c. The first takes the lock and joins the team. The second is due whatever that gives; it
 * passes the status on. */
blz_status blz_team_enter(void);
blz_status blz_team_leave(blz_status status);
/* For a failure that leaves MPI with work under way. */
blz_status blz_team_break(blz_status status);

/* Says whether a wait is over, or fails if it never can be. */
typedef blz_status blz_wait_test(void *context, bool *is_over);
/* Takes in letters and farewells meanwhile. */
blz_status blz_team_wait(blz_wait_test *test, void *context);

/* Adds a request for each piece of the data to a list from malloc. */
typedef struct {
    void **items;
    int count, capacity;
} blz_requests;

blz_status blz_team_post(const blz_transfer *transfer, int tag, blz_requests *requests);

/* letters.c */
blz_status blz_take_in_letters(void);

#endif
