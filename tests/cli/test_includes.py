"""scripts/check-includes, on the real tree and on small ones that break the real table."""
import subprocess

import pytest


def check(root, folder):
    return subprocess.run([root / "scripts/check-includes"], cwd=folder, capture_output=True, text=True)


def test_the_tree_follows_the_table(root):
    done = check(root, root)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("module, include, said", [
    ("measure", '#include "image/a.h"', ""),
    ("gate", '#include "shot/a.h"', ""),
    ("cli", '#include "report/a.h"', ""),
    ("report", '#include "shot/a.h"', "src/report/b.c:2: report may not include shot/a.h"),
    ("gate", '#include "report/a.h"', "gate may not include"),
    ("base", " #  include <image/a.h>", "base may not include"),
    ("color", '#include "../image/a.h"', "color may not include"),
    ("sound", "", "sound has no row"),
])
def test_an_include_against_the_table_is_named(root, lookmeter, module, include, said):
    lookmeter.write("docs/architecture.md", (root / "docs/architecture.md").read_text())
    for other in "image", "shot", "report":
        lookmeter.write(f"src/{other}/a.h", "")
    lookmeter.write(f"src/{module}/b.c", f"#include <stdio.h>\n{include}\n")
    done = check(root, lookmeter.folder)
    assert done.returncode == bool(said) and said in done.stderr
