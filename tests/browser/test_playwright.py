"""`toMatchLook` under Playwright's own runner. Each start costs a browser, so the tests share a few."""
import base64
import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from canvas import ROOT
from capturing import pixels
from package_user import run_in
from recording import PAGES, bundle

SHIPPED = ["src/js/api", "src/js/launcher", "src/js/matchers"]
NAMES = ["finale", "later", "paused", "still"]


class Runner:
    def __init__(self, folder, port):
        self.folder, self.goldens = folder, folder / "looks.spec.js-snapshots/desktop"
        package = folder / "node_modules/lookmeter"
        for name in SHIPPED:
            shutil.copytree(ROOT / name, package / name)
        (package / "scripts").mkdir()
        for name in ("package.json", "scripts/record-page.js"):
            shutil.copy(ROOT / name, package / name)
        (folder / "node_modules/@playwright").symlink_to(ROOT / "node_modules/@playwright")
        (folder / "temporary").mkdir()
        (folder / "package.json").write_text("{}")
        shutil.copy(PAGES / "playwright/looks.spec.js", folder)
        launch = {"executablePath": shutil.which("chromium"),
                  "args": ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]}
        (folder / "playwright.config.js").write_text("module.exports = " + json.dumps({
            "timeout": 120_000, "expect": {"timeout": 30_000}, "workers": 1, "projects": [{"name": "desktop"}],
            "reporter": [["json", {"outputFile": "report.json"}]],
            "use": {"baseURL": f"http://127.0.0.1:{port}", "viewport": {"width": 320, "height": 120},
                    "launchOptions": launch}}))

    def run(self, *words, **options):
        """Each test's results, by its title."""
        run_in(self.folder, "node", ROOT / "node_modules/@playwright/test/cli.js", "test", *words, **options)
        [suite] = json.loads((self.folder / "report.json").read_text())["suites"]
        return {spec["title"]: spec["tests"][0]["results"] for spec in suite["specs"]}

    def files(self):
        return {file: file.read_bytes() for file in self.goldens.rglob("*") if file.is_file()}

    def picture(self, name):
        return pixels(self.goldens / f"{name}.golden/{name}.png")


def errors_of(results):
    return [error["message"] for result in results for error in result["errors"]]


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    site = bundle(tmp_path_factory.mktemp("site"), [PAGES / "playwright/app.js"])
    (site / "app.html").rename(site / "index.html")
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield Runner(tmp_path_factory.mktemp("mon café"), server.server_port)
        server.shutdown()


def test_goldens_are_written_repeated_explained_and_updated(runner):
    runner.run("-g", "page.clock", "--ignore-snapshots")
    assert not runner.goldens.exists()

    # As with Playwright's own snapshots: the test goes on, fails, and is not tried again.
    first = runner.run("--retries=1", status=1)
    errors = sorted(error for results in first.values() for error in errors_of(results))
    assert [error.split(" had no golden")[0] for error in errors] == [f'Error: "{name}"' for name in NAMES], errors
    assert [len(results) for results in first.values()] == [1, 1, 1, 1]
    assert sorted(file.name for file in runner.goldens.glob("*.json")) == [f"{name}.golden.json" for name in NAMES]
    picture = runner.picture("finale")
    assert picture[0, 0].tolist() == [0x20, 0x40, 0x60], "the page shows through the canvas"
    assert (picture == (255, 165, 0)).all(axis=2).sum() == 36 * 14, "the card has grown by half, at 16 pixels a unit"

    written = runner.files()
    runner.run("--update-snapshots=all", "-g", "finale|clock")
    assert runner.files() == written, "an animated app gives the same bytes"

    [result] = runner.run("--update-snapshots=none", "-g", "clock", status=1, PAINT="red")["page.clock"]
    assert "card" in result["error"]["message"] and "--update-snapshots" in result["error"]["message"]
    attached = {attachment["name"]: attachment for attachment in result["attachments"]}
    assert pixels(attached["paused-expected.png"]["path"])[48, 72].tolist() == [255, 165, 0]
    assert pixels(attached["paused-actual.png"]["path"])[48, 72].tolist() == [255, 0, 0]
    assert attached["paused-diff.png"]["contentType"] == "image/png"
    [cause] = json.loads(base64.b64decode(attached["paused-causes.json"]["body"]))
    assert (cause["object"], cause["property"]) == ("card", "material.color")
    assert runner.files() == written

    runner.run("--update-snapshots", "-g", "clock", PAINT="red")
    assert runner.picture("paused")[48, 72].tolist() == [255, 0, 0]
