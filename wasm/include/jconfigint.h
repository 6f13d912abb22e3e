/* jconfigint.h: libjpeg-turbo's private settings, which its own build would write. */
#define PACKAGE_NAME "libjpeg-turbo"
#define VERSION "2.1.5"
#define BUILD "wasm"
#define SIZEOF_SIZE_T 4
#define INLINE inline __attribute__((always_inline))
#define FALLTHROUGH __attribute__((fallthrough));
#define THREAD_LOCAL
