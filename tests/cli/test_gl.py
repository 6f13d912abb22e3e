"""The two ways to GL give the same bytes, and a machine with neither is told what to install."""
import subprocess

import pytest


@pytest.fixture
def meadow(root):
    return ["render", root / "scenes/meadow.json", "--size", "160x90", "--samples", 4]


def without(lookmeter, *libraries):
    """An environment in which these libraries will not load, because empty files are found first."""
    for name in libraries:
        lookmeter.write(f"hidden/{name}", b"")
    return {"LD_LIBRARY_PATH": str(lookmeter.folder / "hidden")}


def test_the_bytes_depend_on_neither_the_back_end_nor_the_threads(lookmeter, meadow):
    def picture(*arguments, **env):
        lookmeter.run(*meadow, "-o", "picture.png", *arguments, env=env)
        return (lookmeter.folder / "picture.png").read_bytes()

    first = picture()
    assert picture() == first
    assert picture(LP_NUM_THREADS="0") == first and picture(LP_NUM_THREADS="5") == first
    assert picture("--gl", "egl") == first


def test_egl_takes_over_where_osmesa_is_missing(lookmeter, meadow):
    env = without(lookmeter, "libOSMesa.so.8")
    assert '"egl"' in lookmeter.run(*meadow, "--no-images", "--json", env=env).stdout
    assert "libosmesa6" in lookmeter.run(*meadow, "--gl", "osmesa", env=env, status=3).stderr


def test_with_no_gl_render_names_the_packages_and_measure_still_works(lookmeter, meadow):
    """f3d issue 2284."""
    lookmeter.run(*meadow, "-o", "picture.png")
    env = without(lookmeter, "libOSMesa.so.8", "libEGL.so.1")
    said = lookmeter.run(*meadow, env=env, status=3).stderr
    assert "libosmesa6" in said and "libegl-mesa0" in said and not (lookmeter.folder / "out").exists()
    lookmeter.run("measure", "picture.png", env=env)


# Stands in for a library that does not listen when it is asked for llvmpipe.
OTHER_DRIVER = """
#include <dlfcn.h>
#include <stdlib.h>
void *eglGetProcAddress(const char *name)
{
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    return ((void *(*)(const char *))dlsym(dlopen(REAL, RTLD_LAZY), "eglGetProcAddress"))(name);
}
"""


def test_another_driver_is_refused(lookmeter, meadow):
    real = subprocess.check_output(["cc", "-print-file-name=libEGL.so.1"], text=True).strip()
    env = {**without(lookmeter, "libOSMesa.so.8"), "MESA_GL_VERSION_OVERRIDE": "4.5"}
    subprocess.run(["cc", "-shared", "-fPIC", f'-DREAL="{real}"', lookmeter.write("egl.c", OTHER_DRIVER), "-o",
                    lookmeter.folder / "hidden/libEGL.so.1"], check=True)
    assert 'it draws with "softpipe", not with Mesa\'s llvmpipe' in lookmeter.run(*meadow, env=env, status=3).stderr
