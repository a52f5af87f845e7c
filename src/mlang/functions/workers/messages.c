/* Who the workers are, and messages from one to another. */
#include "mlang/functions/workers/parcel.h"

#include <limits.h>

enum { INDEX, COUNT };

typedef struct {
    int from, tag;
} sender;

static void identify(blz_m_call *call)
{
    const blz_team team = blz_m_team(call);
    const int answer = call->function->variant == INDEX ? team.index + 1 : team.count;

    blz_m_return(call, blz_m_number_value(call, answer));
}

static int read_tag(blz_m_call *call, int index, int otherwise)
{
    const int64_t tag = blz_m_whole_at(call, index, 0, "the tag");

    if (tag < 0 || tag > INT_MAX)
        blz_m_fail(call, BLZ_ERR_ARGUMENT, "the tag must be from 0 to %d", INT_MAX);
    return index < call->count ? (int)tag : otherwise;
}

static int read_source(blz_m_call *call, int index, blz_team team)
{
    if (index >= call->count || blz_m_is_text(&call->args[index], "any"))
        return BLZ_ANY_WORKER;
    return blz_m_worker(call, blz_m_number(call, &call->args[index], "the source"), team,
                        "the source");
}

/* Nothing is sent unless every destination is right. */
static void send_to(blz_m_call *call, const blz_m_value *value, const blz_m_value *destinations,
                    int tag)
{
    const blz_team team = blz_m_team(call);
    const int64_t count = blz_m_numel(destinations);
    const double *numbers = blz_m_numbers(call, destinations, "the destination");

    for (int64_t i = 0; numbers && i < count; i++)
        blz_m_worker(call, numbers[i], team, "the destination");

    const blz_m_parcel parcel = count > 0 ? blz_m_pack(call, value) : (blz_m_parcel){0};
    for (int64_t i = 0; numbers && i < count && blz_m_ok(call); i++)
        call->status = blz_team_send((int)numbers[i] - 1, tag, parcel.data, parcel.size);
}

static sender return_received(blz_m_call *call, sender wanted)
{
    blz_letter letter = {0};

    if (blz_m_ok(call))
        call->status = blz_team_receive(wanted.from, wanted.tag, &letter);
    const blz_m_parcel parcel = {blz_m_adopt(call, letter.data), letter.size};
    blz_m_return(call, blz_m_unpack(call, parcel));
    return (sender){letter.from, letter.tag};
}

static void send(blz_m_call *call)
{
    send_to(call, &call->args[0], &call->args[1], read_tag(call, 2, 0));
}

static sender read_sender(blz_m_call *call)
{
    const int from = read_source(call, 0, blz_m_team(call));

    return (sender){from, read_tag(call, 1, BLZ_ANY_TAG)};
}

static void receive(blz_m_call *call)
{
    const sender found = return_received(call, read_sender(call));

    blz_m_return(call, blz_m_number_value(call, found.from + 1));
    blz_m_return(call, blz_m_number_value(call, found.tag));
}

static void send_and_receive(blz_m_call *call)
{
    const bool has_source = blz_m_numel(&call->args[1]) > 0;
    const int from = has_source ? read_source(call, 1, blz_m_team(call)) : BLZ_ANY_WORKER;
    const int tag = read_tag(call, 3, 0);

    send_to(call, &call->args[2], &call->args[0], tag);
    if (has_source)
        return_received(call, (sender){from, tag});
    else
        blz_m_return(call, blz_m_nothing());
}

static void probe(blz_m_call *call)
{
    const sender wanted = read_sender(call);
    blz_letter letter = {0};
    bool found = false;

    if (blz_m_ok(call))
        call->status = blz_team_probe(wanted.from, wanted.tag, &found, &letter);
    blz_m_return(call, blz_m_truth_value(call, found));
    blz_m_return(call, found ? blz_m_number_value(call, letter.from + 1) : blz_m_nothing());
    blz_m_return(call, found ? blz_m_number_value(call, letter.tag) : blz_m_nothing());
}

/* clang-format off */
const blz_m_function blz_m_message_functions[] = {
    /* name       run       dispatch   inputs results data variant help */
    {"spmdIndex", identify, BLZ_M_OWN, 0, 0, 1, 0, INDEX,
     "K = spmdIndex ()\n\nThis worker's number, from 1. The workers are the processes of mpirun."},
    {"spmdSize", identify, BLZ_M_OWN, 0, 0, 1, 0, COUNT,
     "N = spmdSize ()\n\nThe number of workers; 1 outside mpirun."},
    {"spmdSend", send, BLZ_M_OWN, 2, 3, 0, 1, 0,
     "spmdSend (A, DESTINATIONS)\nspmdSend (A, DESTINATIONS, TAG)\n\n"
     "Send a value to other workers. A gpuArray arrives as a gpuArray. The\n"
     "default TAG is 0."},
    {"spmdReceive", receive, BLZ_M_OWN, 0, 2, 3, 0, 0,
     "[B, SOURCE, TAG] = spmdReceive ()\n[B, SOURCE, TAG] = spmdReceive (SOURCE)\n"
     "[B, SOURCE, TAG] = spmdReceive (SOURCE, TAG)\n\n"
     "Wait for the oldest such message. SOURCE may be 'any'."},
    {"spmdSendReceive", send_and_receive, BLZ_M_OWN, 3, 4, 1, 0, 0,
     "B = spmdSendReceive (DESTINATION, SOURCE, A)\n"
     "B = spmdSendReceive (DESTINATION, SOURCE, A, TAG)\n\n"
     "Send A, and receive B. Either worker may be [], for none."},
    {"spmdProbe", probe, BLZ_M_OWN, 0, 2, 3, 0, 0,
     "[TF, SOURCE, TAG] = spmdProbe ()\n[TF, SOURCE, TAG] = spmdProbe (SOURCE)\n"
     "[TF, SOURCE, TAG] = spmdProbe (SOURCE, TAG)\n\n"
     "True if spmdReceive would not have to wait."},
    {"labindex", identify, BLZ_M_OWN, 0, 0, 1, 0, INDEX,
     "K = labindex ()\n\nThe older name of spmdIndex."},
    {"numlabs", identify, BLZ_M_OWN, 0, 0, 1, 0, COUNT,
     "N = numlabs ()\n\nThe older name of spmdSize."},
    {"labSend", send, BLZ_M_OWN, 2, 3, 0, 1, 0,
     "labSend (A, DESTINATIONS, TAG)\n\nThe older name of spmdSend."},
    {"labReceive", receive, BLZ_M_OWN, 0, 2, 3, 0, 0,
     "[B, SOURCE, TAG] = labReceive (SOURCE, TAG)\n\nThe older name of spmdReceive."},
    {"labSendReceive", send_and_receive, BLZ_M_OWN, 3, 4, 1, 0, 0,
     "B = labSendReceive (DESTINATION, SOURCE, A, TAG)\n\nThe older name of spmdSendReceive."},
    {"labProbe", probe, BLZ_M_OWN, 0, 2, 3, 0, 0,
     "[TF, SOURCE, TAG] = labProbe (SOURCE, TAG)\n\nThe older name of spmdProbe."},
    {0}};
/* clang-format on */
