/* files.h: the files that several commands read or write alike. */
#ifndef LM_CLI_FILES_H
#define LM_CLI_FILES_H

#include "analysis/measurement.h"
#include "core/shot/request.h"
#include "platform/stage.h"

/* Fails if `-` is among the paths twice. */
bool lm_check_standard_input(lm_strings paths, lm_error *err);
/* Reads a picture file, or standard input for `-`, into a measurement in `arena` and a new shot. NULL on failure. */
lm_shot_result *lm_measure_file(lm_arena *arena, const char *path, const lm_request *request,
                                lm_measurement *measurement, lm_result *result, lm_error *err);

const char *lm_report_path(lm_arena *arena, const char *folder);
/* Fails, at -o, if the folder's report would replace the scene. */
bool lm_check_report_path(lm_arena *arena, const char *folder, const char *scene, lm_error *err);

bool lm_stage_result(lm_stage *stage, const char *path, const lm_result *result, lm_error *err);
bool lm_stage_png(lm_stage *stage, const char *path, lm_image image, lm_error *err);

#endif
