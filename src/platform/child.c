#include "platform/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/signals.h"

bool lm_child_start(lm_child *children, size_t number, lm_child_main *run, const void *context)
{
    const pid_t parent = getpid();
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    const pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(0);
        lm_signals_become_worker(number);
        close(ends[0]);
        for (size_t i = 0; i < number; i++)
            close(children[i].channel);
        run(context, ends[1]);
        _exit(0);
    }
    const int cause = errno;
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
    } else {
        lm_signals_set_worker(number, process);
        children[number] = (lm_child){process, ends[0]};
    }
    errno = cause;
    return process > 0;
}

void lm_child_dismiss(const lm_child *child, bool at_once)
{
    close(child->channel);
    if (child->process && at_once)
        kill(child->process, SIGKILL);
}

const char *lm_child_await_end(lm_child *children, size_t number)
{
    int status = 0;
    lm_signals_set_worker(number, 0);
    waitpid(children[number].process, &status, 0);
    children[number].process = 0;
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up";
}

bool lm_children_await(const lm_child *children, size_t count, bool *ready)
{
    struct pollfd channels[LM_MAX_JOBS];
    for (size_t i = 0; i < count; i++)
        channels[i] = (struct pollfd){.fd = children[i].channel, .events = POLLIN};
    if (poll(channels, count, -1) < 0 && errno != EINTR)
        return false;
    for (size_t i = 0; i < count; i++)
        ready[i] = channels[i].revents != 0;
    return true;
}

bool lm_channel_send(int channel, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(channel, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool lm_channel_receive(int channel, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = recv(channel, (char *)data + done, size - done, MSG_WAITALL);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got > 0 ? (size_t)got : 0;
    }
    return true;
}
