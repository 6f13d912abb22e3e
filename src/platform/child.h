/* child.h: copies of this process, each with a channel to it. A parent's children are an array, in order of starting.
 */
#ifndef LM_PLATFORM_CHILD_H
#define LM_PLATFORM_CHILD_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int process; /* 0 once it has been waited for */
    int channel;
} lm_child;

/* The child ends when this returns, or when its parent does. */
typedef void lm_child_main(const void *context, int channel);

/* Fills `children[number]`. False, with errno set, on failure. */
bool lm_child_start(lm_child *children, size_t number, lm_child_main *run, const void *context);
/* Closes its channel. With `at_once` it does not get to finish its work. */
void lm_child_dismiss(const lm_child *child, bool at_once);
/* Returns how it ended, in words for one that ended too soon. */
const char *lm_child_await_end(lm_child *children, size_t number);
/* Waits until some have sent something or ended, and marks those. False, with errno set, on failure. */
bool lm_children_await(const lm_child *children, size_t count, bool *ready);

/* These move all of the bytes, and are false if the other end has closed. */
bool lm_channel_send(int channel, const void *data, size_t size);
bool lm_channel_receive(int channel, void *data, size_t size);

#endif
