/* Decides which nodes are stored. Any other is computed afresh wherever a kernel needs it. */
#include "base/numbers.h"
#include "schedule/plan.h"

enum {
    MOST_REPEATED_COST = 24,     /* of computing a node again for other index maps */
    MOST_OVERSIZED_ACCESSES = 4, /* beyond this the code grows too fast, whatever the size */
    CHEAP_COST = 6,              /* hides behind the memory traffic of the kernel it is in */
    STORE_COST = 4,
    MIRROR_GAIN = 4,            /* in speed, of a mirror's procedure over a kernel */
    TIMES_BEFORE_OVERSIZED = 3, /* an oversized array is stored once it is used this often */
    AFFORDABLE_SHARE = 8        /* of the device's memory, for a store that is optional */
};

bool blz_entry_is_oversized(const blz_entry *entry)
{
    return entry->node->numel > blz_max(entry->largest_input, entry->largest_output);
}

static bool is_affordable(const blz_plan *plan, const blz_entry *entry)
{
    return !plan->lean &&
           (!blz_entry_is_oversized(entry) ||
            blz_node_bytes(entry->node) <= plan->device->info.total_memory / AFFORDABLE_SHARE);
}

/* An array that a variable holds may be fused, but not again and again; nor may a loop's chain be
 * computed from its start on each turn. */
static bool is_worth_keeping(const blz_plan *plan, const blz_entry *entry)
{
    const blz_array *node = entry->node;

    if (node->handles == 0 || entry->is_free || !is_affordable(plan, entry))
        return false;
    if (node->times_fused == 0)
        return entry->is_repeated;
    return !blz_entry_is_oversized(entry) || node->times_fused >= TIMES_BEFORE_OVERSIZED;
}

static bool is_cheaper_to_store(const blz_plan *plan, const blz_entry *entry)
{
    const double numel = (double)entry->node->numel;
    double points = 0;

    if (entry->is_free || entry->node->kind == BLZ_NODE_VIEW)
        return false;
    for (int i = 0; i < blz_min(entry->access_count, BLZ_TRACKED_ACCESSES); i++)
        points += entry->accesses[i].points;
    if (entry->node->procedure) /* a mirror's */
        return points > numel / MIRROR_GAIN && is_affordable(plan, entry);

    if (entry->cost * (entry->access_count - 1) > MOST_REPEATED_COST &&
        (entry->access_count > MOST_OVERSIZED_ACCESSES ||
         (points > 1.5 * numel && !blz_entry_is_oversized(entry))))
        return true;
    return entry->cost > CHEAP_COST && points > MOST_OVERSIZED_ACCESSES * numel &&
           is_affordable(plan, entry) &&
           entry->cost * (points - numel) >
               blz_device_launch_cost(plan->device) + STORE_COST * numel;
}

static blz_storage choose_storage(const blz_plan *plan, const blz_entry *entry)
{
    if (entry->is_patch)
        return BLZ_STORED_ASSIGNMENT;
    if (entry->node->kind == BLZ_NODE_REDUCE)
        return BLZ_STORED_REDUCTION;
    if (entry->node->kind == BLZ_NODE_CALL)
        return BLZ_STORED_CALL;
    if (is_worth_keeping(plan, entry))
        return BLZ_STORED_HELD;
    return is_cheaper_to_store(plan, entry) ? BLZ_STORED_REUSED : BLZ_FUSED;
}

static void add_access(blz_entry *entry, blz_access access)
{
    for (int i = 0; i < blz_min(entry->access_count, BLZ_TRACKED_ACCESSES); i++) {
        if (entry->accesses[i].path == access.path)
            return;
    }
    if (entry->access_count < BLZ_TRACKED_ACCESSES)
        entry->accesses[entry->access_count] = access;
    entry->access_count++;
}

/* Kernels of one size are taken to be one kernel, as they most often become. */
static void start_kernel(blz_entry *entry)
{
    const blz_array *node = entry->node;
    int64_t points = node->numel;

    if (node->kind == BLZ_NODE_REDUCE)
        points = blz_node_input(node, 0)->numel;
    else if (entry->is_patch)
        points = blz_node_input(node, 1)->numel;
    entry->access_count = 1;
    entry->accesses[0] = (blz_access){(uint64_t)points, (double)points};
}

static void pass_down(const blz_plan *plan, const blz_entry *entry, int index)
{
    const blz_array *node = entry->node;
    blz_entry *input = blz_entry_of(plan, blz_node_input(node, index));

    if (!input || !blz_node_is_pending(input->node))
        return;
    if (node->procedure && entry->storage != BLZ_FUSED && input->storage == BLZ_FUSED)
        input->storage = BLZ_STORED_CALL;
    if (blz_input_is_table(node, index) && input->storage == BLZ_FUSED)
        input->storage = BLZ_STORED_TABLE;
    if (index == 0 && blz_entry_stands_alone(entry) && input->storage == BLZ_FUSED)
        input->storage = entry->storage;
    input->largest_output = blz_max(
        input->largest_output, entry->storage != BLZ_FUSED ? node->numel : entry->largest_output);

    for (int i = 0; i < blz_min(entry->access_count, BLZ_TRACKED_ACCESSES); i++) {
        blz_access access = entry->accesses[i];
        if (!blz_reads_in_step(node, index))
            access.path = blz_hash_word(access.path, node->hash);
        add_access(input, access);
    }
}

/* A call's results are not oversized if one of them is stored anyway. */
static void pass_to_twins(const blz_plan *plan, const blz_entry *entry)
{
    blz_array *twins[BLZ_MAX_RECIPE_RESULTS];
    const int count = blz_node_twins(entry->node, twins);
    const int64_t output = entry->storage != BLZ_FUSED ? entry->node->numel : entry->largest_output;

    for (int i = 0; i < count; i++) {
        blz_entry *twin = blz_entry_of(plan, twins[i]);
        twin->largest_output = blz_max(twin->largest_output, output);
    }
}

void blz_plan_decide_storage(blz_plan *plan)
{
    for (int i = plan->entry_count - 1; i >= 0; i--) {
        blz_entry *entry = &plan->entries[i];
        if (!blz_node_is_pending(entry->node))
            continue;

        if (entry->storage == BLZ_FUSED)
            entry->storage = choose_storage(plan, entry);
        if (entry->storage != BLZ_FUSED)
            start_kernel(entry);
        for (int input = 0; input < entry->node->input_count; input++)
            pass_down(plan, entry, input);
        pass_to_twins(plan, entry);
    }
}
