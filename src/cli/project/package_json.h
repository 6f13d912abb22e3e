/* package_json.h: reading a package.json, and adding a script to it with every other byte left as it is.
 * It is not read as a document, which would lose its layout, and refuse the repeated "//" keys that npm allows. */
#ifndef LM_CLI_PROJECT_PACKAGE_JSON_H
#define LM_CLI_PROJECT_PACKAGE_JSON_H

#include "core/base/error.h"
#include "core/base/json.h"

typedef struct {
    const char *text;
    const cJSON *root;
} lm_package_json;

bool lm_package_json_read(lm_arena *arena, const char *path, lm_package_json *package, lm_error *err);

/* A member of the top level, or NULL. Of two with one key it is the last, as in JavaScript. */
const cJSON *lm_package_json_get(const lm_package_json *package, const char *key);

/* A member as JSON spells it, such as `"look": "lookmeter check"`. */
const char *lm_package_json_member(lm_arena *arena, const char *name, const char *colon, const char *command);
/* The file's text with the script after the others, laid out as they are. */
const char *lm_package_json_with_script(lm_arena *arena, const lm_package_json *package, const char *name,
                                        const char *command);

#endif
