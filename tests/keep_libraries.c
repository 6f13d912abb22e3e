/* Linked into the sanitizer build only. EGL unloads its driver before LeakSanitizer looks, which orphans the driver's
 * memory and leaves no library's name for mesa.supp to match. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
