/* The text of the files in scalar/, which the build embeds. */
#ifndef BLZ_KERNEL_SCALAR_SOURCES_H
#define BLZ_KERNEL_SCALAR_SOURCES_H

extern const char blz_angles_source[];
extern const char blz_bessel_source[];
extern const char blz_draw_source[];
extern const char blz_erf_source[];
extern const char blz_exact_source[];
extern const char blz_gamma_source[];
extern const char blz_incomplete_source[];
extern const char blz_powers_source[];
extern const char blz_random_source[];
extern const char blz_real_source[];
extern const char blz_series_source[];
extern const char blz_temme_source[];
extern const char blz_whole_source[];

#endif
