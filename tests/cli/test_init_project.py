"""What `init` offers beside a package.json."""
import json
import os
import pty
import random
import re
import subprocess

import pytest
from conftest import PROGRAM
from gate_support import greys

SCRIPT = "lookmeter capture dist --size 32x32 && lookmeter check -o out/check"
WORKFLOW = ".github/workflows/look.yml"
PACKAGE = '{\n  "scripts": {\n    "build": "vite build"\n  }\n}\n'


def capture(lookmeter, folder="captures", size=(32, 32)):
    for name in "page.png", "page.nohud.png":
        greys(lookmeter, f"{folder}/{name}", 100, size)


@pytest.fixture
def project(lookmeter):
    lookmeter.write("package.json", PACKAGE)
    (lookmeter.folder / ".git").mkdir()
    capture(lookmeter)
    return lookmeter


def read(project, name):
    return (project.folder / name).read_bytes().decode()


def own_files(project):
    return {name: read(project, name) for name in ("package.json", ".gitignore", WORKFLOW)
            if (project.folder / name).exists()}


def test_it_only_lists_until_told_and_twice_is_harmless(project):
    listed = project.run("init", "captures").stdout
    assert all(words in listed for words in (SCRIPT, "/captures/", WORKFLOW, "--yes"))
    assert own_files(project) == {"package.json": PACKAGE}
    suite = read(project, "golden/captures.json")
    assert project.report("init", "captures", "--yes")["written"] == ["package.json", ".gitignore", WORKFLOW]
    added = own_files(project)
    assert added["package.json"] == PACKAGE.replace('build"\n', f'build",\n    "look": "{SCRIPT}"\n')
    assert project.report("init", "./captures/", "--yes")["written"] == []
    assert own_files(project) == added and read(project, "golden/captures.json") == suite


def test_a_terminal_is_asked_about_each(project):
    ours, theirs = pty.openpty()
    os.write(ours, b"Y\n\n yes\n")
    env = {name: value for name, value in os.environ.items() if name != "CI"}
    subprocess.run([PROGRAM, "init", "captures"], cwd=project.folder, stdin=theirs, stdout=theirs, env=env, check=True,
                   timeout=300)
    os.close(theirs)
    os.close(ours)
    assert list(own_files(project)) == ["package.json", WORKFLOW] and SCRIPT in read(project, "package.json")


def test_a_package_json_keeps_its_layout(project):
    """The result is what the same writer would have made of the package with the script."""
    project.run("init", "captures")
    chance = random.Random(16)
    members = [("name", 'a "scripts": {'), ("é", {"scripts": {"a": "}"}}), ("files", ["]", [1.5, None]]), ("x", "\\")]
    for scripts in 8 * [None, {}, {"a": "b"}, {"z": 'echo "},"', "a": ""}]:
        items = chance.sample(members, chance.randint(1, 4)) + ([] if scripts is None else [("scripts", scripts)])
        chance.shuffle(items)
        style = chance.choice([{"indent": 2}, {"indent": 4}, {"indent": "\t"}, {"separators": (",", ":")}])
        start, line_end, end = chance.choice(["", "\ufeff"]), chance.choice(["\n", "\r\n"]), chance.choice(["", "\n"])

        def text_of(package):
            return start + (json.dumps(package, ensure_ascii=False, **style) + end).replace("\n", line_end)
        project.write("package.json", text_of(dict(items)))
        project.run("init", "captures", "-y")
        assert read(project, "package.json") == text_of({**dict(items), "scripts": {**(scripts or {}), "look": SCRIPT}})


@pytest.mark.parametrize("text, scripts", [
    ("{}", {"look": SCRIPT}),
    ('{"//": 1, "//": 2, "scripts": {"a": "1"}, "scripts": {"look": "2"}}', {"look": "2", "lookmeter": SCRIPT}),
    ('{"scripts": {"look": "1", "lookmeter": "2"}}', {"look": "1", "lookmeter": "2"}),
    ('{"scripts": {"test": "lookmeter check"}}', {"test": "lookmeter check"})])
def test_no_script_is_replaced(project, text, scripts):
    project.write("package.json", text)
    project.run("init", "captures", "--yes")
    assert json.loads(read(project, "package.json"))["scripts"] == scripts


@pytest.mark.parametrize("text", [b"", b"[]", b'{"scripts": null}', b'{"a": 1,}', b"{ // }\n}", "{}".encode("utf-16")])
def test_a_bad_package_json_stops_only_a_run_that_would_change_it(project, text):
    project.write("package.json", text)
    assert "package.json" in project.run("init", "captures", "--yes", status=2).stderr
    assert not (project.folder / "golden").exists()
    assert "Nothing is offered for package.json" in project.run("init", "captures").stdout
    assert (project.folder / "package.json").read_bytes() == text


@pytest.mark.parametrize("before, added", [
    ("dist", "\n/captures/\n/out/\n"), ("\ufeffcaptures\r\ndist\r\n", "/out/\r\n"), ("**/out/ \n!/captures/\n", ""),
    ("# captures\nmy-out\ncaptures/*.frame\n", "/captures/\n/out/\n")])
def test_ignore_lines_are_added_once(project, before, added):
    project.write(".gitignore", before)
    project.run("init", "captures", "--yes")
    assert read(project, ".gitignore") == before + added


@pytest.mark.parametrize("folder, flag", [("test/mes vues é", ' -o "test/mes vues é"'), ("$(a) [b]*", None)])
def test_the_name_of_a_folder_stays_text(project, folder, flag):
    capture(project, folder, (1280, 720))
    project.run("init", folder, "--yes")
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    subprocess.run(["git", "check-ignore", "-q", f"./{folder}/page.png"], cwd=project.folder, check=True)
    script = json.loads(read(project, "package.json"))["scripts"].get("look")
    assert script == (flag and f"lookmeter capture dist{flag} && lookmeter check -o out/check")


@pytest.mark.parametrize("lock, commands", [
    ("pnpm-lock.yaml", ["pnpm install --frozen-lockfile", "pnpm run build", "pnpm exec lookmeter"]),
    ("yarn.lock", ["yarn install --frozen-lockfile", "yarn run build", "yarn lookmeter"]),
    ("no.lock", ["npm install", "npm run build", "npx lookmeter"])])
def test_the_lock_file_chooses_the_commands(project, lock, commands):
    project.write(lock, "")
    project.run("init", "captures", "--yes")
    assert [line.split(" capture")[0] for line in re.findall(r"run: (.*)", read(project, WORKFLOW))[-4:-1]] == commands


@pytest.mark.parametrize("name, text", [(WORKFLOW, "mine"), (".github/workflows/ci.yaml", "run: npx lookmeter check"),
                                        (".gitlab-ci.yml", "test:")])
def test_a_project_keeps_its_own_ci(project, name, text):
    project.write(name, text)
    assert project.report("init", "captures", "--yes")["written"][1:] == ["package.json", ".gitignore"]
    assert read(project, name) == text
