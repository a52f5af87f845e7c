/* The text of the files in scalar/, which the build embeds. */
#ifndef BLZ_KERNEL_SCALAR_SOURCES_H
#define BLZ_KERNEL_SCALAR_SOURCES_H

extern const char blz_draw_source[];
extern const char blz_exact_source[];
extern const char blz_random_source[];
extern const char blz_real_source[];

#endif
