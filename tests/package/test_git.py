"""npm builds the program for an install from a Git URL, and only then."""
import json
import shutil

import pytest
from packages import ROOT, VERSION, new_project, run


@pytest.fixture
def checkout(tmp_path):
    """Without the development packages, which the build does not use and npm would take a minute over."""
    folder = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(
        ".git", "build", "out", "node_modules", "tests", "__pycache__"))
    manifest = json.loads((folder / "package.json").read_text())
    del manifest["devDependencies"]
    (folder / "package.json").write_text(json.dumps(manifest))
    return folder


def test_an_install_from_git_draws_and_one_inside_the_checkout_builds_nothing(checkout, tmp_path):
    for words in "init", "add .", "-c user.name=test -c user.email=test@test.invalid commit -m test":
        run(checkout, "git", *words.split())
    run(checkout, "npm", "install", "--prefer-offline")
    assert not (checkout / "build").exists()

    project = new_project(tmp_path)
    run(project, "npm", "install", "--prefer-offline", "--save-dev", f"git+{checkout.as_uri()}", CFLAGS="-O0")
    shutil.rmtree(checkout)
    assert run(project, "npx", "lookmeter", "--version").stdout == f"lookmeter {VERSION}\n"
    drawn = run(project, "npx", "lookmeter", "render", ROOT / "scenes/meadow.json", "--size", "32x18", "--json")
    assert json.loads(drawn.stdout)["gl"]["driver"].startswith("llvmpipe")
    run(project, "node", "--eval", "import('lookmeter').then(({ color }) => color('red'))")
