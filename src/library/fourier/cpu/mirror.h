/* Fills in a Hermitian array on the CPU, in runs, where a kernel would look up each element. */
#ifndef BLZ_LIBRARY_FOURIER_CPU_MIRROR_H
#define BLZ_LIBRARY_FOURIER_CPU_MIRROR_H

#include "device/procedure.h"

/* Its detail is a blz_mirror. It gives the bits that a kernel would. */
extern const blz_procedure blz_cpu_mirror_procedure;

#endif
