/* setjmp.h: clang turns these calls into WebAssembly's exceptions, with the help of wasm/setjmp.c. */
#ifndef LM_WASM_SETJMP_H
#define LM_WASM_SETJMP_H

typedef unsigned jmp_buf[1];

int setjmp(jmp_buf place) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf place, int value);

#endif
