/* What PTX says of its kernels. */
#ifndef BLZ_KERNEL_USER_PTX_H
#define BLZ_KERNEL_USER_PTX_H

#include "kernel/user/prototype.h"

/* As blz_choose_entry. */
blz_status blz_ptx_choose_entry(const char *ptx, const char *wanted, char **out);
/* Fails unless the entry has so many parameters, of such sizes. A launch would not notice. */
blz_status blz_ptx_check_signature(const char *ptx, const char *entry,
                                   const blz_prototype *signature);

#endif
