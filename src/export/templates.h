/* The text of the files in templates/, which the build embeds. They are exported as they stand. */
#ifndef BLZ_EXPORT_TEMPLATES_H
#define BLZ_EXPORT_TEMPLATES_H

extern const char blz_c_device_source[];
extern const char blz_cuda_device_source[];
extern const char blz_file_access_source[];
extern const char blz_opencl_device_source[];
extern const char blz_splits_source[];

#endif
