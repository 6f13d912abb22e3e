/* css_names.h: the colours that CSS and three.js know by name. */
#ifndef LM_CORE_COLOR_CSS_NAMES_H
#define LM_CORE_COLOR_CSS_NAMES_H

#include "core/base/names.h"

typedef struct {
    const char *name;
    unsigned hex;
} lm_css_name;

/* In any letter case. NULL when there is none. */
const lm_css_name *lm_css_name_find(const char *name);
lm_names lm_css_names(void);

#endif
