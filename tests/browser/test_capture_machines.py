"""Capture on other people's machines: finding Playwright and a browser, choosing a driver, and its report."""
import json
import os
import pty
import subprocess

import pytest
from canvas import PROGRAM, ROOT
from capturing import capture
from project import Project

MAC_CHROME = "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
OWN = "cache/chromium-1200/chrome-linux64/chrome"
SHELL = "cache/chromium_headless_shell-1200/chrome-headless-shell-win64/chrome-headless-shell.exe"


def call(name, *arguments):
    script = f"""import {{ {name} }} from {json.dumps((ROOT / 'src/js/capture/installed.js').as_uri())};
                 console.log(JSON.stringify({name}(...{json.dumps(arguments, default=str)})));"""
    return json.loads(subprocess.check_output(["node", "--input-type=module", "-e", script]))


def touch(file, text=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.mark.parametrize("platform, path, found, decoys", [
    ("linux", "{0}/none:{0}/bin",
     [OWN, "bin/chromium", "bin/microsoft-edge", "opt/google/chrome/chrome"], [MAC_CHROME, "bin/google-chrome/folder"]),
    ("darwin", "",
     [MAC_CHROME, "home/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"], ["opt/google/chrome/chrome"]),
    ("win32", '{0}/none;"{0}/my bin"',
     [SHELL, "my bin/chrome.exe", "Local/Google/Chrome/Application/chrome.exe",
      "Program Files (x86)/Microsoft/Edge/Application/msedge.exe"], ["my bin/chromium"]),
])
def test_browsers_are_found_where_each_system_keeps_them(tmp_path, platform, path, found, decoys):
    for name in found + decoys:
        touch(tmp_path / name)
    env = {"PATH": path.format(tmp_path), "LOCALAPPDATA": tmp_path / "Local",
           "PROGRAMFILES(X86)": tmp_path / "Program Files (x86)"}
    machine = {"platform": platform, "env": env, "home": tmp_path / "home", "root": tmp_path}
    assert call("findBrowsers", [tmp_path / OWN], machine) == [str(tmp_path / name) for name in found]


@pytest.mark.parametrize("packages, installs", [
    ({}, []),
    ({"playwright-core": "1.50.0"}, ["playwright-core@1.50.0"]),
    ({"playwright": "1.44.1", "playwright-core": "1.44.1"}, []),
    # As a strict package manager nests them.
    ({"@playwright/test": "1.60.0", "@playwright/test/node_modules/playwright": "1.60.0",
      "@playwright/test/node_modules/playwright/node_modules/playwright-core": "1.60.0"}, ["playwright"]),
])
def test_the_projects_playwright_comes_before_the_packages_own(tmp_path, packages, installs):
    packages = {**packages, "lookmeter/node_modules/playwright-core": "1.66.1"}
    for name, version in packages.items():
        touch(tmp_path / "node_modules" / name / "package.json", json.dumps({"version": version}))
    found = call("findPlaywrights", tmp_path, tmp_path / "node_modules/lookmeter/scripts/capture.mjs")
    assert [one["install"] for one in found] == [
        f"npx {name} install chromium" for name in [*installs, "playwright-core@1.66.1"]]


@pytest.fixture
def project(tmp_path):
    made = Project(tmp_path)
    made.write("paint(add('view'), 1, 0, 0); console.error('a remark');")
    return made


def report_of(project, **variables):
    done = capture(project.site, "--size", "64x48", "-o", project.out, "--json", **variables)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_terminal_sees_progress_and_the_report_is_alone_on_standard_output(project):
    ours, theirs = pty.openpty()
    with subprocess.Popen([PROGRAM, "capture", "site", "--size", "64x48", "--json"], cwd=project.folder, stderr=theirs,
                          stdout=subprocess.PIPE, env={**os.environ, "TERM": "xterm"}) as run:
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):  # how Linux ends a terminal's output
            while True:
                shown += os.read(ours, 4096)
        report = json.load(run.stdout)
    os.close(ours)
    assert b"\r\x1b[K\x1b[?7lcapture, " in shown and b"\r\x1b[Kwarning: the page logged: a remark" in shown
    assert b"capture, " not in shown.rpartition(b"\r\x1b[K")[2], "the line is erased"
    assert report["browser"]["driver"] == "mesa"
    assert report["warnings"] == [{"code": "page-error", "message": "the page logged: a remark", "hint": None}]
    [page] = report["captures"]
    assert (page["name"], page["seconds"]) == ("page", 0.096)
    assert sorted(page["files"]) == sorted(f"captures/{name}" for name in project.files())
    luma = pytest.approx(255 * (2 + 62 * 0.2126) / 64)
    assert page["matches"] == [{"file": "captures/page.frame", "matches": True, "within2Levels": 100, "meanLuma": luma,
                                "browserMeanLuma": luma, "unsupported": []}]


def test_a_machine_with_no_mesa_for_the_browser_passes_over_a_stub_and_takes_swiftshader(project):
    touch(project.folder / "bin/chromium", "#!/bin/sh\nexit 1\n").chmod(0o755)
    report = report_of(project, __EGL_VENDOR_LIBRARY_FILENAMES=str(project.folder / "none.json"),
                       PATH=f"{project.folder}/bin:{os.environ['PATH']}", PLAYWRIGHT_BROWSERS_PATH=str(project.folder))
    assert report["browser"]["driver"] == "swiftshader" and report["captures"][0]["matches"][0]["matches"]
    assert [warning["code"] for warning in report["warnings"]] == ["browser-passed-over", "page-error"]


def test_a_build_that_cannot_draw_says_so_with_no_warning(project):
    project.write("paint(add('view'), 1, 0, 0);")
    done = capture(project.site, "--size", "64x48", "-o", project.out, LOOKMETER_DRAWS="0", LOOKMETER="lookmeter.wasm")
    assert (done.returncode, done.stderr) == (0, "")
    assert "The match with the browser was not measured" in done.stdout and "page.frame" in project.files()


def test_an_error_is_json_on_request(tmp_path):
    done = capture(tmp_path / "nowhere", "--json", LOOKMETER_ERRORS="json")
    error = json.loads(done.stderr)["error"]
    assert (done.returncode, done.stdout, error["code"], error["place"]) == (2, "", 2, None)
    assert "there is no such file" in error["message"] and "give the folder" in error["hint"]
