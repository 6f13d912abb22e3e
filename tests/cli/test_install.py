"""Installing the program that is already built, from a copy of the source that is then taken away."""
import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}


def make(source, *words, ok=True, **options):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS", "GIT_"))}
    done = subprocess.run(["make", *words], cwd=source, env=env, capture_output=True, text=True, umask=0o077, **options)
    assert (done.returncode == 0) == ok, done.stderr
    return done


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_symlink() or path.is_file()}


@pytest.fixture
def place():
    """A folder that another user can enter, with a copy of the source and the program."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        shutil.copytree(ROOT, f"{name}/source", ignore=shutil.ignore_patterns(
            ".*", "build", "out", "node_modules", "tests", "__pycache__"))
        os.mkdir(f"{name}/source/build")
        shutil.copy(PROGRAM, f"{name}/source/build/lookmeter")
        yield Path(name)


def test_init_and_check_pass_for_another_user_with_the_source_gone(place):
    make(place / "source", "install-files", f"PREFIX={place}/my tools")
    shutil.rmtree(place / "source")
    project = place / "project"
    project.mkdir()
    project.chmod(0o777)
    env = {**os.environ, "HOME": str(project)}
    if "LSAN_OPTIONS" in env:  # its list of Mesa's leaks may be where this user cannot read
        env["LSAN_OPTIONS"] = f"suppressions={shutil.copy(ROOT / 'tests/mesa.supp', place)}"
    scene = place / "my tools/share/doc/lookmeter/scenes/meadow.json"
    for words in ["init"], ["check"], ["render", scene, "--size", "32x18"]:
        done = subprocess.run([place / "my tools/bin/lookmeter", *words], cwd=project, env=env, capture_output=True,
                              text=True, timeout=120, **NOBODY)
        assert done.returncode == 0, done.stderr
    assert (project / "golden/starter.golden.json").stat().st_uid != 0


def test_a_staged_install_is_whole_and_uninstall_takes_only_its_own(place):
    where = f"DESTDIR={place}/a stage", "PREFIX=/opt/lm"
    prefix = place / "a stage/opt/lm"
    (place / "source/scenes/club.looks.edits.json").write_text("{}")
    for _ in range(2):
        make(place / "source", "install-files", *where)
    installed = files_in(prefix)
    assert installed >= {
        "bin/lookmeter", "share/man/man1/lookmeter.1", "share/bash-completion/completions/lookmeter",
        "share/zsh/site-functions/_lookmeter", "share/fish/vendor_completions.d/lookmeter.fish",
        "share/lookmeter/scenes/club/beam.frag", "share/lookmeter/scripts/three-export.js",
        "share/lookmeter/scripts/capture.mjs", "share/lookmeter/schemas/scene.schema.json",
        "share/doc/lookmeter/docs/install.md", "share/doc/lookmeter/LICENSE", "share/doc/lookmeter/CHANGELOG.md"}
    assert not [name for name in installed if name.endswith(".edits.json")]
    assert {path.stat().st_mode & 0o777 for path in prefix.rglob("*")} == {0o644, 0o755}
    for page in (prefix / "share/doc").rglob("*.md"):
        links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
        assert [link for link in links if not (page.parent / link).exists()] == [], page

    (prefix / "share/lookmeter/scenes/mine.json").write_text("{}")
    assert "Kept" in make(place / "source", "uninstall", *where).stderr
    assert files_in(place / "a stage") == {"opt/lm/share/lookmeter/scenes/mine.json"}
    assert not (prefix / "share/doc/lookmeter").exists()


def test_a_prefix_that_will_not_do_is_named(place):
    assert "$HOME" in make(place / "source", "install-files", "PREFIX=~/.local", ok=False).stderr
    (place / "locked").mkdir(mode=0o555)
    subprocess.run(["chmod", "-R", "a+rX", place], check=True)
    assert "Use sudo" in make(place / "source", "install-files", f"PREFIX={place}/locked", ok=False, **NOBODY).stderr
    assert "Give the PREFIX" in make(place / "source", "uninstall", f"PREFIX={place}/locked").stderr


def test_dist_packs_what_is_committed(place, lookmeter):
    source = place / "source"
    assert "Git checkout" in make(source, "dist", ok=False).stderr
    for words in "init", "add -- . :!build", "-c user.name=test -c user.email=test@test.invalid commit -m test":
        subprocess.run(["git", *words.split()], cwd=source, check=True, capture_output=True)
    committed = files_in(source) - {"build/lookmeter"}
    (source / "private.txt").write_text("")
    make(source, "dist")
    name = "-".join(lookmeter.run("--version").stdout.split())
    with tarfile.open(source / f"build/{name}.tar.gz") as archive:
        packed = {member.name for member in archive if member.isfile()}
    assert packed == {f"{name}/{file}" for file in committed if not file.startswith(".git/")}
    assert {f"{name}/LICENSE", f"{name}/CHANGELOG.md"} <= packed


def test_the_package_has_the_projects_licence():
    _, holder, terms = (ROOT / "LICENSE").read_text().split("\n\n", 2)
    packaged = (ROOT / "debian/copyright").read_text().replace("\n .\n", "\n")
    assert holder.replace("Copyright (c)", "Copyright:") in packaged
    assert packaged.split("License: MIT\n")[1].split() == terms.split()


def test_the_package_has_the_version_and_the_needs_of_the_build(lookmeter):
    version = lookmeter.run("--version").stdout.split()[1]
    assert (ROOT / "debian/changelog").read_text().startswith(f"lookmeter ({version}) ")
    assert json.loads((ROOT / "package.json").read_text())["version"] == version
    needs = (ROOT / "scripts/install-deps").read_text()
    source, binary = (ROOT / "debian/control").read_text().split("\n\n")
    to_build = set(re.findall(r"^build +(\S+-dev)", needs, re.M)) - {"libc6-dev"}
    assert set(re.findall(r"[\w+.-]+-dev\b", source)) == to_build
    at_run_time = re.findall(r"^run +(\S+)", needs, re.M) + re.search(r"egl='(.*)'", needs)[1].split()
    binary = re.sub(r"(\S+ \| )+(?=\S+-dev,)", "", binary)  # install-deps names only the -dev one of such a choice
    assert set(re.findall(r"[\w.-]+(?=,\n| \|)", binary.split("Description:")[0])) == set(at_run_time)
