/* jconfig.h: libjpeg-turbo's public settings, which its own build would write. They are Debian's, without SIMD. */
#define JPEG_LIB_VERSION 62
#define BITS_IN_JSAMPLE 8
#define D_ARITH_CODING_SUPPORTED 1
#define MEM_SRCDST_SUPPORTED 1
