/* signal.h: Node's main thread gets the signals. The program can only hold them all back, or let them through. */
#ifndef LM_WASM_SIGNAL_H
#define LM_WASM_SIGNAL_H

#define __NEED_sigset_t
#include <bits/alltypes.h>

enum { SIG_BLOCK, SIG_SETMASK };

/* The program ignores SIGPIPE and SIGXFSZ, as Node does already. */
#define signal(number, handler) ((void)0)
#define sigfillset(set) ((void)(*(set) = 1))

int pthread_sigmask(int how, const sigset_t *set, sigset_t *before);

#endif
