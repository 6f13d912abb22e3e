/* emmintrin.h: the SSE2 that core/image/png_quick.c uses, as WebAssembly's SIMD. */
#ifndef LM_WASM_EMMINTRIN_H
#define LM_WASM_EMMINTRIN_H

#include <wasm_simd128.h>

typedef v128_t __m128i;

#define _mm_setzero_si128() wasm_i32x4_const_splat(0)
#define _mm_cvtsi32_si128(word) wasm_v128_load32_zero(&(int32_t){word})
#define _mm_cvtsi128_si32(a) wasm_i32x4_extract_lane(a, 0)
#define _mm_unpacklo_epi8(a, b) wasm_i8x16_shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23)
#define _mm_packus_epi16 wasm_u8x16_narrow_i16x8
#define _mm_add_epi8 wasm_i8x16_add
#define _mm_add_epi16 wasm_i16x8_add
#define _mm_sub_epi16 wasm_i16x8_sub
#define _mm_min_epi16 wasm_i16x8_min
#define _mm_max_epi16 wasm_i16x8_max
#define _mm_cmpgt_epi16 wasm_i16x8_gt
#define _mm_srli_epi16 wasm_u16x8_shr
#define _mm_and_si128 wasm_v128_and
#define _mm_or_si128 wasm_v128_or
#define _mm_andnot_si128(a, b) wasm_v128_andnot(b, a)

#endif
