/* csv.h: a result as comma-separated values: a heading, then one row a shot. */
#ifndef LM_CORE_REPORT_CSV_H
#define LM_CORE_REPORT_CSV_H

#include "core/result/result.h"

/* Nested values get columns such as `ring10.rMinusB` and `ring10.center.0`. Null is an empty cell. */
void lm_csv_write(lm_text *out, const lm_result *result);

#endif
