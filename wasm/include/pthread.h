/* pthread.h: no two threads share a memory here, so there is nothing to lock. */
#ifndef LM_WASM_PTHREAD_H
#define LM_WASM_PTHREAD_H

#define __NEED_pthread_mutex_t
#define __NEED_pthread_once_t
#include <bits/alltypes.h>

#define PTHREAD_MUTEX_INITIALIZER \
    {                             \
        0                         \
    }
#define PTHREAD_ONCE_INIT 0

#define pthread_mutex_lock(mutex) ((void)(mutex))
#define pthread_mutex_unlock(mutex) ((void)(mutex))

static inline void pthread_once(pthread_once_t *done, void (*run)(void))
{
    if (!*done)
        run();
    *done = 1;
}

#endif
