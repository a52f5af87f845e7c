/* A number is a slot's place, with the count of the slot's uses above it. */
#include "references.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, PLACE_BITS = 32 };

typedef struct {
    blz_array *array;
    uint32_t uses;
    uint32_t next_free;
} slot;

static slot *slots;
static uint32_t capacity;
static uint32_t first_free; /* the capacity, when all are taken */

static bool add_slots(void)
{
    const uint32_t larger = capacity == 0 ? FIRST_CAPACITY : 2 * capacity;
    slot *moved = larger > capacity ? realloc(slots, larger * sizeof *slots) : NULL;

    if (!moved)
        return false;
    for (slots = moved; capacity < larger; capacity++)
        slots[capacity] = (slot){.next_free = capacity + 1};
    return true;
}

uint64_t add_reference(blz_array *array)
{
    if (first_free == capacity && !add_slots())
        return 0;

    const uint32_t place = first_free;
    slot *taken = &slots[place];
    first_free = taken->next_free;
    taken->array = blz_retain(array);
    taken->uses = taken->uses % UINT32_MAX + 1;
    return (uint64_t)taken->uses << PLACE_BITS | place;
}

blz_array *find_reference(uint64_t number)
{
    const uint32_t place = (uint32_t)number;

    return place < capacity && slots[place].uses == number >> PLACE_BITS ? slots[place].array
                                                                         : NULL;
}

void drop_reference(uint64_t number)
{
    const uint32_t place = (uint32_t)number;
    blz_array *array = find_reference(number);

    if (!array)
        return;
    slots[place].array = NULL;
    slots[place].next_free = first_free;
    first_free = place;
    blz_release(array);
}
