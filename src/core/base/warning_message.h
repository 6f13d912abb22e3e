/* warning_message.h: a warning's message, from its evidence and a form in warning_table.def. In a form:
 *
 *   {name}                     a value of the evidence; a list is joined by ", ", and texts in it are quoted
 *   {name:+.2f}  {name:.3g}    numbers, rounded as printf does; a "," first joins a list with no spaces
 *   {name:hex}  {name:shell}   a colour as #rrggbb; a text as one word for a shell
 *   {name?then|else}           `then` if the value is there and is not 0, false or empty; `|else` may be left out
 *   {name=word?then|else}      `then` if the value reads as `word`
 *   {name=word}                nothing, but the form fits only such evidence
 *   {name*each}                `each` for every record of a list, with the record's own names
 *
 * Four names come from the objects: `object` is the first, `objects` reads `"a", "b" and others`, `allObjects` reads
 * `"a", "b" and 3 more`, and `others` reads the same way without those that the message has named so far. */
#ifndef LM_CORE_BASE_WARNING_MESSAGE_H
#define LM_CORE_BASE_WARNING_MESSAGE_H

#include "core/base/warning_type.h"

/* Sets the message by the first form that the evidence fills, or else by the last. Returns that form. */
const char *lm_warning_write_message(lm_arena *arena, lm_warning *warning);
/* The first object's message, followed by the names of the objects that have joined it. */
const char *lm_warning_joined_message(lm_arena *arena, const char *first, const lm_warning *warning);

#endif
