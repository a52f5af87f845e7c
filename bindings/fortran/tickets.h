/* What a Fortran array holds in place of a pointer.
 *
 * Fortran copies components without telling anyone, in structure constructors and in ALLOCATE with
 * SOURCE=. Such a copy may outlive the reference that it copied. A ticket is never issued twice, so
 * the copy then finds nothing where a pointer would dangle. */
#ifndef BLZ_FORTRAN_TICKETS_H
#define BLZ_FORTRAN_TICKETS_H

#include <blazer/core.h>

/* Takes over the reference. Gives 0, having released it, if memory has run out. */
int64_t blz_ticket_issue(blz_array *array);
/* Borrowed; NULL once the ticket is cancelled. */
blz_array *blz_ticket_array(int64_t ticket);
/* Of a valid ticket and a dimension that its array has. A pure procedure cannot follow a pointer.
 */
int64_t blz_ticket_size(int64_t ticket, int dimension);
/* Releases the array, unless that has been done. */
void blz_ticket_cancel(int64_t ticket);

#endif
