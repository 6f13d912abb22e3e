/* platform/child.h. In place of a forked process, a thread of Node starts from a copy of this program's memory. */
#include "platform/child.h"

#include "host.h"

/* Returns the parent's end of the channel. */
int HOST(child_start)(lm_child_main *run, const void *context);
int HOST(channel_close)(int channel);
int HOST(channel_await)(const int *channels, size_t stride, size_t count, bool *ready);
int HOST(channel_send)(int channel, const void *data, size_t size);
int HOST(channel_receive)(int channel, void *data, size_t size);

void EXPORT(run_child)(lm_child_main *run, const void *context, int channel)
{
    run(context, channel);
}

bool lm_child_start(lm_child *children, size_t number, lm_child_main *run, const void *context)
{
    children[number] = (lm_child){.channel = with_errno(host_child_start(run, context))};
    return children[number].channel >= 0;
}

/* A thread that is still at work ends with the program, and none has anything to put away. */
void lm_child_dismiss(const lm_child *child, bool at_once)
{
    (void)at_once;
    host_channel_close(child->channel);
}

const char *lm_child_await_end(lm_child *children, size_t number)
{
    (void)children, (void)number;
    return "it gave up";
}

bool lm_children_await(const lm_child *children, size_t count, bool *ready)
{
    return with_errno(host_channel_await(&children->channel, sizeof *children, count, ready)) == 0;
}

bool lm_channel_send(int channel, const void *data, size_t size)
{
    return host_channel_send(channel, data, size) == 0;
}

bool lm_channel_receive(int channel, void *data, size_t size)
{
    return host_channel_receive(channel, data, size) == 0;
}
