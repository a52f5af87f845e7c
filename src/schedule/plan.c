#include "schedule/plan.h"

#include "base/error.h"

#include <stdlib.h>

void blz_plan_start(blz_plan *plan, blz_device *device, bool lean)
{
    *plan = (blz_plan){.device = device, .lean = lean};
    plan->mark = blz_plan_new_mark(plan);
}

void blz_plan_drop_steps(blz_plan *plan)
{
    while (plan->step_count > 0)
        free(plan->steps[--plan->step_count].kernel);
}

void blz_plan_free(blz_plan *plan)
{
    blz_plan_drop_steps(plan);
    free(plan->steps);
    free(plan->entries);
}

blz_status blz_plan_make(blz_plan *plan, int count, blz_array *const *roots, bool with_siblings)
{
    for (int i = 0; i < count; i++) {
        if (blz_node_is_pending(roots[i])) {
            BLZ_TRY(blz_plan_survey(plan, roots[i]));
            blz_entry_of(plan, roots[i])->storage = BLZ_STORED_REQUESTED;
        }
    }
    if (with_siblings)
        BLZ_TRY(blz_plan_add_siblings(plan, count, roots));
    blz_plan_decide_storage(plan);

    for (bool again = true; again;) {
        blz_plan_drop_steps(plan);
        blz_plan_assign_rounds(plan);
        BLZ_TRY(blz_plan_group(plan, &again));
    }
    return BLZ_OK;
}
