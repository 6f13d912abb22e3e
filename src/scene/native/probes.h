/* probes.h: reading named measures. */
#ifndef LM_SCENE_NATIVE_PROBES_H
#define LM_SCENE_NATIVE_PROBES_H

#include "scene/native/reader.h"

extern const lm_choices lm_probe_types;
extern const lm_property_table lm_probe_properties; /* lm_probe_state; lm_probe_type */

/* One entry of "probes". Whether its object exists is left to the caller. */
bool lm_read_probe(lm_reader *reader, lm_cursor entry, lm_probe *probe);
/* A scene's "probes", once its objects are read. */
bool lm_read_probes(lm_reader *reader, lm_cursor at);
bool lm_probes_fit(const lm_probes *probes, lm_cursor more, lm_error *err);

#endif
