#include "gl/backend.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include "core/base/text.h"
#include "platform/bundle.h"
#include "platform/library.h"
#include "platform/signals.h"

static const lm_choice backends[] = {
    {"auto", LM_GL_AUTO, NULL}, {"osmesa", LM_GL_OSMESA, NULL}, {"egl", LM_GL_EGL, NULL}};
const lm_choices lm_gl_backends = LM_CHOICES("GL back end", backends);

/* Mesa dropped OSMesa and its header in 25.1, so the little that we need of it is declared here. */
enum {
    OSMESA_FORMAT = 0x22,
    OSMESA_DEPTH_BITS = 0x30,
    OSMESA_PROFILE = 0x33,
    OSMESA_CORE_PROFILE = 0x34,
    OSMESA_MAJOR_VERSION = 0x36,
    OSMESA_MINOR_VERSION = 0x37,
    OSMESA_RGBA = 0x1908,
    OSMESA_BYTES = 0x1401,
};

typedef struct {
    void *(*create)(const int *attributes, void *shared);
    unsigned char (*make_current)(void *context, void *pixels, unsigned type, int width, int height);
    void (*destroy)(void *context);
    void *context;
    uint32_t pixel; /* we draw to framebuffer objects, but OSMesa insists on a buffer of its own */
} osmesa;

static void close_osmesa(void *resource)
{
    osmesa *gl = resource;
    gl->destroy(gl->context);
}

/* The environment asks Mesa for llvmpipe, but another vendor's EGL, or a Mesa built without it, does not listen. */
static const char *check_driver(lm_arena *arena, const lm_gl_library *library)
{
    enum { RENDERER = 0x1f01 };
    const char *(*get_string)(unsigned name) = (const char *(*)(unsigned))library->find("glGetString");
    const char *driver = get_string ? get_string(RENDERER) : NULL;
    if (driver && lm_text_starts_with(driver, "llvmpipe"))
        return NULL;
    return lm_format(arena, "it draws with \"%.100s\", not with Mesa's llvmpipe", driver ? driver : "");
}

/* These two return NULL, or why they failed. */
static const char *open_osmesa(lm_arena *arena, lm_gl_library *library)
{
    void *handle = lm_library_open("libOSMesa.so.8");
    if (!handle)
        return lm_copy_text(arena, dlerror());
    osmesa *gl = LM_NEW(arena, osmesa, 1);
    *(void **)&gl->create = dlsym(handle, "OSMesaCreateContextAttribs");
    *(void **)&gl->make_current = dlsym(handle, "OSMesaMakeCurrent");
    *(void **)&gl->destroy = dlsym(handle, "OSMesaDestroyContext");
    *(void **)&library->find = dlsym(handle, "OSMesaGetProcAddress");
    if (!gl->create || !gl->make_current || !gl->destroy || !library->find)
        return "its library lacks a function that we need";

    const int attributes[][2] = {
        {OSMESA_FORMAT, OSMESA_RGBA}, {OSMESA_DEPTH_BITS, 0},    {OSMESA_PROFILE, OSMESA_CORE_PROFILE},
        {OSMESA_MAJOR_VERSION, 4},    {OSMESA_MINOR_VERSION, 3}, {0, 0}};
    gl->context = gl->create((const int *)attributes, NULL);
    if (!gl->context)
        return "it gave no OpenGL 4.3 context";
    lm_arena_defer(arena, close_osmesa, gl);
    library->name = "osmesa";
    if (!gl->make_current(gl->context, &gl->pixel, OSMESA_BYTES, 1, 1))
        return "its context would not start";
    return check_driver(arena, library);
}

typedef struct {
    PFNEGLGETPROCADDRESSPROC find;
    EGLDisplay display;
    EGLContext context;
} egl;

#define EGL_CALL(gl, type, name) ((type)(gl)->find(#name))

static void close_egl(void *resource)
{
    egl *gl = resource;
    EGL_CALL(gl, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    EGL_CALL(gl, PFNEGLDESTROYCONTEXTPROC, eglDestroyContext)(gl->display, gl->context);
    /* This waits for the shader cache to be written. */
    EGL_CALL(gl, PFNEGLTERMINATEPROC, eglTerminate)(gl->display);
}

static const char *open_egl(lm_arena *arena, lm_gl_library *library)
{
    void *handle = lm_library_open("libEGL.so.1");
    if (!handle)
        return lm_copy_text(arena, dlerror());
    egl *gl = LM_NEW(arena, egl, 1);
    *(void **)&gl->find = dlsym(handle, "eglGetProcAddress");
    if (!gl->find || !gl->find("eglGetPlatformDisplay"))
        return "its library lacks a function that we need";

    gl->display =
        EGL_CALL(gl, PFNEGLGETPLATFORMDISPLAYPROC, eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!gl->display || !EGL_CALL(gl, PFNEGLINITIALIZEPROC, eglInitialize)(gl->display, NULL, NULL))
        return "Mesa's surfaceless platform would not start";
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGL_CALL(gl, PFNEGLBINDAPIPROC, eglBindAPI)(EGL_OPENGL_API);
    gl->context = EGL_CALL(gl, PFNEGLCREATECONTEXTPROC, eglCreateContext)(gl->display, EGL_NO_CONFIG_KHR,
                                                                          EGL_NO_CONTEXT, attributes);
    if (!gl->context)
        return "it gave no OpenGL 4.3 context";
    lm_arena_defer(arena, close_egl, gl);
    *library = (lm_gl_library){.name = "egl", .find = gl->find};
    if (!EGL_CALL(gl, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context))
        return "its context would not start";
    return check_driver(arena, library);
}

/* Under a tight limit on memory, a library that is there will not load either. */
static const char *way_out(lm_arena *arena, const char *install)
{
    return lm_memory_is_limited() ? lm_format(arena, "raise the limit on memory (ulimit -v); or %s", install) : install;
}

/* The machine's Mesa is never tried: its pictures could differ from those of every other machine. */
static bool start_bundled(lm_arena *arena, lm_gl_backend backend, lm_gl_library *library, lm_error *err)
{
    if (backend == LM_GL_EGL)
        return lm_fail_machine(err, "--gl", "leave out --gl",
                               "the npm package draws only with its own OSMesa, and has no EGL");
    const char *no_osmesa = open_osmesa(arena, library);
    return !no_osmesa || lm_fail_machine(err, NULL, way_out(arena, LM_BUNDLE_HINT),
                                         "the package's Mesa is not usable: %s", no_osmesa);
}

bool lm_gl_backend_start(lm_arena *arena, lm_gl_backend backend, lm_gl_library *library, lm_error *err)
{
    if (LM_IS_BUNDLED)
        return start_bundled(arena, backend, library, err);
    const char *no_osmesa = backend == LM_GL_EGL ? "" : open_osmesa(arena, library);
    if (!no_osmesa)
        return true;
    if (backend == LM_GL_OSMESA)
        return lm_fail_machine(err, "--gl", way_out(arena, "install the package libosmesa6, or leave out --gl"),
                               "OSMesa is not usable: %s", no_osmesa);
    const char *no_egl = open_egl(arena, library);
    if (!no_egl)
        return true;
    if (backend == LM_GL_EGL)
        return lm_fail_machine(
            err, "--gl",
            way_out(arena, "install the packages libegl1, libegl-mesa0 and libgl1-mesa-dri, or leave out --gl"),
            "EGL is not usable: %s", no_egl);
    return lm_fail_machine(
        err, NULL, way_out(arena, "install the package libosmesa6, or else libegl1, libegl-mesa0 and libgl1-mesa-dri"),
        "there is no software OpenGL to render with. OSMesa: %s. EGL: %s", no_osmesa, no_egl);
}
