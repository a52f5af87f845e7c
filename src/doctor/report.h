/* The parts of the doctor's report. */
#ifndef BLZ_DOCTOR_REPORT_H
#define BLZ_DOCTOR_REPORT_H

#include "base/text.h"

/* Adds a line of a section: a verdict, what it is about, and the details. */
void blz_report_line(blz_text *report, const char *verdict, const char *subject,
                     const char *details);

/* True if the current device works. */
bool blz_report_devices(blz_text *report);
void blz_report_libraries(blz_text *report);

#endif
