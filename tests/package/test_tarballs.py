"""The two tarballs, installed into an empty project with no network and an empty cache."""
import json
import os
import re
import shutil
import sys

import numpy as np
import pytest
from packages import MAIN, NATIVE, ROOT, TOOLS, VERSION, new_project, run
from PIL import Image

sys.path.append(str(ROOT / "tests/cli"))
import texture_files  # noqa: E402

README = (ROOT / "README.md").read_text()
SETTING_UP, CHECKING = re.findall(r"^```sh\n(.*?)^```", README, re.M | re.S)
INSTALLING, RECORDING = SETTING_UP.strip().rsplit("\n", 1)
GLIBC = ["ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = new_project(tmp_path_factory.mktemp("user"))
    for tarball in MAIN, NATIVE:
        (folder / tarball.name).symlink_to(tarball)
    run(folder, "sh", "-ec", INSTALLING, npm_config_offline="true", npm_config_cache=str(folder.parent / "npm"))
    return folder


@pytest.fixture
def native(project):
    return project / "node_modules/@lookmeter/linux-x64"


def link_tree(source, target):
    return shutil.copytree(source, target, copy_function=os.link)


def build_porch(project, lamp):
    source = (ROOT / "examples/porch/main.js").read_text().replace("LAMP = 12", f"LAMP = {lamp}")
    (project / "main.js").write_text(source)
    run(project, ROOT / "node_modules/.bin/esbuild", "main.js", "--bundle", "--outdir=dist",
        NODE_PATH=str(ROOT / "node_modules"))
    (project / "dist/index.html").write_text((ROOT / "examples/porch/index.html").read_text().replace("dist/", ""))


def wording(text):
    return " ".join(re.sub(r"[\d.]*\d", "0", text).split())


def test_the_first_five_minutes_go_as_the_readme_says(project):
    build_porch(project, 12)
    assert "page.frame matches the browser" in run(project, "sh", "-c", RECORDING).stdout
    report = json.loads(run(project, "npx", "lookmeter", "check", "--json").stdout)
    assert report["passed"] and report["gl"]["mesa"] == "25.0.5"

    build_porch(project, 4)
    said = run(project, "sh", "-c", CHECKING, status=1).stdout
    assert "lamp.intensity 12 → 4: 100% of the change" in said
    shown = re.search(r"^```text\n(.*?)^```", README, re.M | re.S)[1]
    assert [line for line in shown.splitlines() if wording(line) not in wording(said)] == [], said


def test_it_draws_in_a_root_with_nothing_but_glibc_2_17(native, tmp_path):
    link_tree(native, tmp_path / "package")
    for folder in "scenes", "golden":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for folder in "lib64", "proc":
        (tmp_path / folder).mkdir()
    for name in GLIBC:
        shutil.copy(TOOLS / "x86_64-conda-linux-gnu/sysroot/lib64" / name, tmp_path / "lib64")

    def inside(*words):
        return run(tmp_path, "unshare", "--map-root-user", "--mount", "--pid", "--fork", f"--root={tmp_path}",
                   "--mount-proc", "/package/bin/lookmeter", *words, XDG_CACHE_HOME="/cache").stdout

    report = json.loads(inside("check", *(f"golden/{name}.json" for name in ("meadow", "valley", "club")), "--json"))
    assert report["passed"] and report["gl"]["mesa"] == "25.0.5"

    # OpenEXR, Zstandard and the fonts are opened only when they are needed.
    halves = np.linspace(0, 4, 2 * 2 * 4).reshape(2, 2, 4).astype(texture_files.HALF)
    (tmp_path / "a.exr").write_bytes(texture_files.openexr(texture_files.named(halves), zips=True))
    (tmp_path / "a.ktx2").write_bytes(texture_files.ktx2(97, [halves[::-1]], scheme=2))
    shaders = [texture_files.texel_shader(name) for name in ("a.exr", "a.ktx2")]
    (tmp_path / "a.json").write_text(json.dumps({"lookmeter": 1, **texture_files.bands(shaders, 4 * 2, 2)}))
    inside("render", "a.json", "-o", "a.png")
    texels = texture_files.texels_in(np.asarray(Image.open(tmp_path / "a.png").convert("RGB"), dtype=int))
    np.testing.assert_array_equal(texels, np.concatenate([halves, halves]))
    inside("measure", "a.png", "--annotate", "-o", "marked.png")


def test_no_binary_asks_for_a_later_glibc(native):
    said = run(native, "readelf", "--version-info", "--wide", "bin/lookmeter", *native.glob("lib/*")).stdout
    versions = {tuple(map(int, version.split("."))) for version in re.findall(r"Name: GLIBC_([\d.]+)", said)}
    assert (2, 2, 5) in versions and max(versions) <= (2, 17)


def test_the_machines_libraries_are_never_taken(native, tmp_path):
    """The loader stops at a file of the right name that is no library."""
    (tmp_path / "decoys").mkdir()
    for name in *os.listdir(native / "lib"), "libOpenEXR-3_1.so.30", "libEGL.so.1":
        (tmp_path / "decoys" / name).write_text("not a library")
    render = "render", ROOT / "scenes/meadow.json", "--size", "32x18"
    done = run(tmp_path, native / "bin/lookmeter", *render, "--json", LD_LIBRARY_PATH=str(tmp_path / "decoys"))
    assert json.loads(done.stdout)["gl"]["mesa"] == "25.0.5"
    assert "has no EGL" in run(tmp_path, native / "bin/lookmeter", *render, "--gl", "egl", status=3).stderr

    damaged = link_tree(native, tmp_path / "damaged")
    (damaged / "lib/libOSMesa.so.8").unlink()
    assert "@lookmeter/linux-x64 again" in run(tmp_path, damaged / "bin/lookmeter", *render, status=3).stderr


def test_a_child_process_gets_none_of_its_libraries(native, tmp_path):
    (tmp_path / "capture.mjs").write_text(
        "import fs from 'node:fs'; console.log(fs.readFileSync('/proc/self/maps', 'utf8'), process.env);")
    seen = run(tmp_path, native / "bin/lookmeter", "capture", "dist", LOOKMETER_SCRIPTS=str(tmp_path)).stdout
    assert "libc.so" in seen and not re.search(r"linux-x64/(bin/\.\./)?lib", seen)


def test_the_shader_cache_outlasts_a_new_install(native, tmp_path):
    def cache_size_after_render():
        run(tmp_path, native / "bin/lookmeter", "render", ROOT / "scenes/meadow.json", "--size", "32x18",
            MESA_SHADER_CACHE_DIR=str(tmp_path / "cache"))
        return sum(path.stat().st_size for path in (tmp_path / "cache").rglob("*") if path.is_file())

    cold = cache_size_after_render()
    for library in (native / "lib").iterdir():
        os.utime(library, (1e9, 1e9))
    assert cache_size_after_render() == cold > 10_000


def test_the_packages_run_nothing_at_install_and_have_their_notices(project, native):
    main = project / "node_modules/lookmeter"
    manifests = [json.loads((folder / "package.json").read_text()) for folder in (main, native)]
    assert [manifest.get("scripts") for manifest in manifests] == [None, None]
    assert manifests[0]["optionalDependencies"] == {manifests[1]["name"]: VERSION}
    assert [manifests[1][key] for key in ("os", "cpu", "libc")] == [["linux"], ["x64"], ["glibc"]]
    assert run(project, "npx", "lookmeter", "--version").stdout == f"lookmeter {VERSION}\n"

    notices = (native / "THIRD-PARTY-NOTICES.txt").read_text()
    covered = {file for line in re.findall(r"^In: (.*)", notices, re.M) for file in line.split(", ")}
    assert {f"lib/{name}" for name in os.listdir(native / "lib")} | {"fonts/"} <= covered
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices and "Brian Paul" in notices
    notices = (main / "THIRD-PARTY-NOTICES.txt").read_text()
    assert "Apache License" in notices and "libpng" in notices


@pytest.fixture
def portable(project, tmp_path):
    """A project with the test runners and without the native package, as on macOS."""
    folder = new_project(tmp_path)
    link_tree(project / "node_modules/lookmeter", folder / "node_modules/lookmeter")
    for name in "@playwright", "@types", "three", "vitest":
        (folder / "node_modules" / name).symlink_to(ROOT / "node_modules" / name)
    return folder


def test_without_the_native_package_it_measures_and_says_where_to_draw(portable):
    launcher = "node", "node_modules/lookmeter/src/js/launcher/main.js"
    Image.new("RGB", (8, 8), (100, 100, 100)).save(portable / "grey.png")
    report = json.loads(run(portable, *launcher, "measure", "grey.png", "--json").stdout)
    assert report["shots"][0]["measures"]["meanLuma"] == 100
    assert "@lookmeter/linux-x64" in run(portable, *launcher, "render", ROOT / "scenes/meadow.json", status=3).stderr


def test_every_export_imports_and_has_its_types(portable):
    shutil.copy(ROOT / "tests/package/exports.js", portable / "exports.test.js")
    shutil.copy(ROOT / "tests/package/exports-playwright.js", portable / "exports.spec.js")
    run(portable, ROOT / "node_modules/.bin/tsc", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext",
        "--checkJs", "--resolveJsonModule", "--types", "node", "exports.test.js", "exports.spec.js")
    assert "1 passed" in run(portable, ROOT / "node_modules/.bin/vitest", "run", "exports.test.js", NO_COLOR="1").stdout
    listed = run(portable, "node", "node_modules/@playwright/test/cli.js", "test", "--list", "exports.spec.js").stdout
    assert "1 test" in listed
