"""The jobs of docs/ci.md, on a small app whose `lookmeter` package is this checkout."""
import json
import re
import shutil
import tempfile

from canvas import ROOT
from package_user import run_in
from project import Project

GITHUB, GITLAB = re.findall(r"^```yaml\n(.*?)^```", (ROOT / "docs/ci.md").read_text(), re.M | re.S)
# The jobs capture at the default size, so the canvas is small instead.
PAGE = "paint(add('view', 64, 48), %s, 0.5, 0.25);"


def make_app(folder):
    app = Project(folder)
    (folder / ".git").mkdir()
    (folder / "vendor").mkdir()
    (folder / "vendor/package.json").write_text('{"name": "lookmeter", "version": "1.0.0", "bin": "main.mjs"}')
    launcher = json.dumps((ROOT / "src/js/launcher/main.js").as_uri())
    (folder / "vendor/main.mjs").write_text(f"#!/usr/bin/env node\nimport {launcher};")
    (folder / "package.json").write_text(json.dumps({"scripts": {"build": "rm -rf dist && cp -r site dist"},
                                                     "devDependencies": {"lookmeter": "file:vendor"}}))
    return app


def test_the_jobs_pass_and_then_report_a_regression(tmp_path):
    folder, home = tmp_path / "mon café", tmp_path / "home"
    folder.mkdir()
    home.mkdir()
    app = make_app(folder)
    summary = tmp_path / "summary.md"
    runner = {"HOME": str(home), "GITHUB_STEP_SUMMARY": str(summary), "npm_config_offline": "true",
              "npm_config_audit": "false", "npm_config_update_notifier": "false",
              "TMPDIR": tempfile.gettempdir()}  # Chromium's socket needs a short path

    def run(commands, status=0, **variables):
        for command in commands:
            run_in(folder, "sh", "-c", command, status=status if command == commands[-1] else 0, **runner, **variables)

    app.write(PAGE % 1)
    run(["npm install", "npm run build", "npx lookmeter capture dist", "npx lookmeter init captures --yes"])
    assert (folder / ".github/workflows/look.yml").read_text() == GITHUB

    for made in "node_modules", "dist", "captures", home / ".cache":
        shutil.rmtree(folder / made)
    run(re.findall(r"- run: (.*)", GITHUB), CI="true")
    assert "passed" in summary.read_text()
    cached = [file for path in re.findall(r"~/(\S+)", GITHUB) for found in home.glob(path) for file in found.rglob("*")]
    assert any("mesa_shader_cache" in str(file) for file in cached)

    app.write(PAGE % 0)
    cache = re.search(r"XDG_CACHE_HOME: \$CI_PROJECT_DIR/(.*)", GITLAB)[1]
    run(re.findall(r"- (np.*)", GITLAB), status=1, CI="true", XDG_CACHE_HOME=str(folder / cache))
    assert "<failure" in (folder / re.search(r"junit: (.*)", GITLAB)[1]).read_text()
    kept_cache, artifact = re.findall(r"paths: \[(.*)\]", GITLAB)
    assert list((folder / kept_cache).glob("mesa_shader_cache*/*"))
    assert "page matches its picture" in (folder / artifact / "summary.md").read_text()
    assert (folder / artifact / "index.html").exists()
