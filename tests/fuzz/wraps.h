/* wraps.h: the linker sends calls of NAME from other files to the function that WRAP(NAME) starts. The Makefile finds
 * the names by searching for that macro. */
#ifndef LM_TESTS_FUZZ_WRAPS_H
#define LM_TESTS_FUZZ_WRAPS_H

#define REAL(name) __real_##name
/* The declarations make the compiler check the signature. */
#define WRAP(type, name)                        \
    __typeof__(name) REAL(name), __wrap_##name; \
    type __wrap_##name

#endif
