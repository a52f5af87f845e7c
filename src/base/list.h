/* Growable arrays and intrusive circular lists. */
#ifndef BLZ_BASE_LIST_H
#define BLZ_BASE_LIST_H

#include "blazer/core.h"

/* Makes room for `needed` items in the heap array whose pointer is at `items`. */
blz_status blz_reserve(void *items, int *capacity, int needed, size_t item_size);

/* A list's head is a link too, and points to itself when the list is empty. */
typedef struct blz_link {
    struct blz_link *previous, *next;
} blz_link;

#define BLZ_OWNER_OF(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void blz_link_init(blz_link *head)
{
    head->previous = head;
    head->next = head;
}

static inline void blz_link_append(blz_link *head, blz_link *link)
{
    link->previous = head->previous;
    link->next = head;
    head->previous->next = link;
    head->previous = link;
}

static inline void blz_link_remove(blz_link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    blz_link_init(link);
}

#endif
