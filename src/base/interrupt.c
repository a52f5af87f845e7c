#include "base/interrupt.h"

#include <stdatomic.h>

static blz_interrupt_poll *_Atomic host_poll;

void blz_set_interrupt_poll(blz_interrupt_poll *poll)
{
    atomic_store(&host_poll, poll);
}

bool blz_is_interrupted(void)
{
    blz_interrupt_poll *poll = atomic_load(&host_poll);

    return poll && poll();
}
