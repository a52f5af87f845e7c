/* Errors that depend on values. A kernel with checks gets a word of device memory for each output,
 * and writes there the cause (kernel/cause.h), plus one. A fault stands for that word and
 * the faults of the inputs; it is settled, by reading the words back, only when someone asks. */
#ifndef BLZ_DEVICE_FAULTS_H
#define BLZ_DEVICE_FAULTS_H

#include "base/list.h"
#include "kernel/cause.h"

typedef struct blz_fault blz_fault;

typedef struct {
    void *words;
    int words_used;
    blz_link unsettled; /* oldest first */
    int unsettled_count;
    bool unreported[BLZ_CAUSE_COUNT]; /* the causes of errors that no one has been told of */
} blz_faults;

/* Makes room for a launch's faults, and gives it `word_count` zeroed words from *slot on. */
blz_status blz_faults_reserve(blz_device *device, int word_count, int *slot);
/* From its own word, if `slot` is not negative, and from inputs, which may be NULL. Gives NULL
 * where no error is possible. */
blz_status blz_fault_create(blz_device *device, int slot, int input_count, blz_fault *const *inputs,
                            blz_fault **out);
void blz_fault_release(blz_fault *fault);

/* The fault's error, if it has one; accepts NULL. */
blz_status blz_fault_report(blz_device *device, blz_fault *fault);
/* One of the errors that have not been reported yet; it stands for them all. */
blz_status blz_faults_report_new(blz_device *device);
blz_status blz_faults_forget(blz_device *device);

#endif
