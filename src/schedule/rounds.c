/* Orders the stored nodes in rounds. Those of one round may share a kernel even where one uses
 * another, as long as it does so at its own positions. */
#include "base/numbers.h"
#include "schedule/plan.h"

#include <string.h>

static int round_after_views_of_target(const blz_plan *plan, const blz_entry *patch)
{
    int round = 0;

    BLZ_EACH_USE(use, blz_node_input(patch->node, 0)) {
        const blz_entry *user = blz_entry_of(plan, blz_use_user(use));
        if (user && user < patch && user->storage != BLZ_FUSED)
            round = (int)blz_max(round, user->round_after);
    }
    return round;
}

/* A kernel has one reduction's shape, and cannot reduce its own result. */
static void join_reductions(const blz_plan *plan, blz_entry *entry)
{
    const blz_array *node = entry->node;

    for (int i = 0; i < node->input_count; i++) {
        const blz_entry *input = blz_entry_of(plan, blz_node_input(node, i));
        if (!input || !input->reduction || input->round != entry->round ||
            !blz_reads_in_step(node, i))
            continue;

        if (node->kind == BLZ_NODE_REDUCE ||
            (entry->reduction && memcmp(entry->reduction->detail, input->reduction->detail,
                                        sizeof(blz_reduce_detail)) != 0)) {
            entry->round++;
            entry->reduction = NULL;
            break;
        }
        entry->reduction = input->reduction;
    }
    if (node->kind == BLZ_NODE_REDUCE)
        entry->reduction = node;
}

static void assign_round(const blz_plan *plan, blz_entry *entry)
{
    const blz_array *node = entry->node;
    const bool alone = blz_entry_stands_alone(entry);
    const bool writes_in_place = entry->is_patch || blz_node_works_in_place(node);

    entry->round = writes_in_place ? round_after_views_of_target(plan, entry) : 0;
    entry->round_after = 0;
    entry->reduction = NULL;
    for (int i = 0; i < node->input_count; i++) {
        const blz_entry *input = blz_entry_of(plan, blz_node_input(node, i));
        if (!input)
            continue;

        const bool in_step = !alone && !blz_entry_stands_alone(input) && blz_reads_in_step(node, i);
        entry->round = (int)blz_max(entry->round, in_step ? input->round : input->round_after);
        entry->round_after = (int)blz_max(entry->round_after, input->round_after);
    }
    join_reductions(plan, entry);
    if (entry->storage != BLZ_FUSED)
        entry->round_after = entry->round + 1;
}

void blz_plan_assign_rounds(blz_plan *plan)
{
    for (int i = 0; i < plan->entry_count; i++)
        assign_round(plan, &plan->entries[i]);
}
