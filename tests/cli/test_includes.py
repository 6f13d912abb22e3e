"""scripts/check-includes, on the real tree and on small ones that break the real table."""
import subprocess

import pytest


def check(root, folder):
    return subprocess.run([root / "scripts/check-includes"], cwd=folder, capture_output=True, text=True)


def test_the_tree_follows_the_table(root):
    done = check(root, root)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.fixture
def tree(root, lookmeter):
    def check_files(files):
        lookmeter.write("docs/architecture.md", (root / "docs/architecture.md").read_text())
        for name, text in files.items():
            lookmeter.write(f"src/{name}", text)
        return check(root, lookmeter.folder)
    return check_files


@pytest.mark.parametrize("folder, header, allowed", [
    ("core/measure", "core/image/a.h", True), ("core/image", "core/measure/a.h", False),
    ("platform", "core/image/a.h", True), ("core/report", "platform/a.h", False),
    ("gl", "platform/a.h", True), ("gl", "source/scene/draw/a.h", False),
    ("source/picture", "source/source.h", True), ("source/picture", "source/scene/a.h", False),
    ("source/scene", "source/picture/a.h", False), ("source/scene/read/gltf", "source/scene/read/a.h", True),
    ("source/scene/model", "source/scene/read/a.h", False), ("source/scene/evaluate", "gl/a.h", False),
    ("analysis/solve", "source/source.h", True), ("analysis/solve", "source/loader.h", False),
    ("run", "source/loader.h", True), ("run", "cli/a.h", False), ("cli", "run/a.h", True),
    ("js", "core/base/a.h", False),
])
def test_an_include_against_the_table_is_named(tree, folder, header, allowed):
    done = tree({header: "", f"{folder}/b.c": f'#include <stdio.h>\n#include "{header}"\n'})
    assert done.returncode == (not allowed)
    assert allowed or done.stderr.startswith(f"src/{folder}/b.c:2: ") and f"not include src/{header}" in done.stderr


@pytest.mark.parametrize("include", [" #  include <core/image/a.h>", '#include "../image/a.h"'])
def test_any_spelling_of_an_include_is_seen(tree, include):
    done = tree({"core/image/a.h": "", "core/base/b.c": include})
    assert done.returncode == 1 and "src/core/base may not include src/core/image/a.h" in done.stderr


@pytest.mark.parametrize("folder", ["sound", "core/sound"])
def test_a_new_folder_needs_a_row(tree, folder):
    done = tree({f"{folder}/b.c": ""})
    assert done.returncode == 1 and f"src/{folder} has no row" in done.stderr


def test_a_circle_of_modules_is_named_though_no_header_includes_another(tree):
    chain = {"run/a.h": "", "run/b.h": "", "run/c.h": "", "run/a.c": '#include "a.h"\n#include "b.h"',
             "run/b.c": '#include "c.h"'}
    assert tree(chain).returncode == 0
    done = tree({"run/c.c": '#include "a.h"'})
    assert done.returncode == 1
    assert sorted(done.stderr.splitlines()) == [
        "  src/run/a.c:2 includes src/run/b.h", "  src/run/b.c:1 includes src/run/c.h",
        "  src/run/c.c:1 includes src/run/a.h", "include circle:"]
