"""`check --review`, in Chromium and by plain requests to the server that it starts."""
import http.client
import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from canvas import PROGRAM, ROOT
from capturing import pixels
from package_user import CARD, make_project, run_in
from PIL import Image

# As a pattern it matches the other shots too, and as markup it would end the page's script.
ODD = "*</script>"


def paint(project, name, level):
    picture = Image.open(project / "halves.png")
    picture.paste((level, level, level), (0, 0, 20, 20))
    picture.save(project / name)


def write_suite(project, shots):
    (project / "golden").mkdir(exist_ok=True)
    (project / "golden/app.json").write_text(json.dumps({"lookmeter": 1, "shots": shots}))


def goldens(project):
    return json.loads((project / "golden/app.golden.json").read_text())["shots"]


@contextmanager
def reviewing(project, *command):
    env = {**os.environ, "TMPDIR": str(project / "temporary"), "LOOKMETER": str(PROGRAM)}
    with subprocess.Popen([*(command or [PROGRAM]), "check", "--review"], cwd=project, env=env, text=True,
                          stdout=subprocess.PIPE) as process:
        try:
            yield process, next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()
    assert not list((project / "temporary").iterdir())


def ask(address, action="", method="POST", bearer="", **headers):
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.netloc, timeout=60)
    headers = {"Origin": f"http://{url.netloc}", "Authorization": f"Bearer {bearer}", **headers}
    connection.request(method, url.path + action, headers={name: text for name, text in headers.items() if text})
    response = connection.getresponse()
    return response.status, response.read().decode()


@pytest.fixture
def project(tmp_path):
    folder = make_project(tmp_path / "mon café")
    paint(folder, "a.png", 200)
    paint(folder, "b.png", 200)
    return folder


def test_shots_are_accepted_one_by_one_and_only_by_that_page(project, tmp_path):
    shots = {"card": {"scene": "../card.json"}, ODD: {"image": "../a.png"}, "left": {"image": "../b.png"},
             "blank": {"image": "../blank.png"}}
    paint(project, "blank.png", 200)
    write_suite(project, shots)
    run_in(project, PROGRAM, "check", "--update")
    before = goldens(project)
    write_suite(project, {**shots, "new": {"image": "../halves.png"}})
    (project / "card.json").write_text(json.dumps({**CARD, "params": {"paint": "#204080"}}))
    for name, level in ("a.png", 100), ("b.png", 100), ("blank.png", 0):
        paint(project, name, level)

    with reviewing(project) as (process, address):
        seen = json.loads(subprocess.check_output(["node", ROOT / "tests/browser/drive-review.mjs",
                                                   shutil.which("chromium"), address, tmp_path / "page.png",
                                                   "card", ODD, "new"]))
        assert process.wait(60) == 1
        assert re.findall(r"^FAIL \S+ (\S+)", process.stdout.read(), re.M) == ["left", "blank", "blank"]
    assert seen["offered"] == [f"Accept {name}" for name in ("card", ODD, "left", "new")]
    assert "blank-frame must not become a golden" in seen["notes"][3] and seen["status"] == "3 of 4 accepted"
    assert (seen["strangerButtons"], seen["framedButtons"], seen["errors"]) == (0, 0, [])
    after = goldens(project)
    assert [name for name in after if after[name] != before.get(name)] == [ODD, "card", "new"]
    assert pixels(project / "golden/app.golden/card.png")[8, 16].tolist() == [0x20, 0x40, 0x80]
    assert "#204080" in (project / "golden/app.golden/card.digest.json").read_text()
    assert pixels(project / "golden/app.golden/left.png")[0, 0].tolist() == [200, 200, 200]


def test_the_guards_and_what_is_stored(project):
    write_suite(project, {"a": {"image": "../a.png"}, "retired": {"image": "../b.png"}})
    run_in(project, PROGRAM, "check", "--update")
    write_suite(project, {"a": {"image": "../a.png"}})
    before = goldens(project)
    paint(project, "a.png", 100)
    with reviewing(project, "node", ROOT / "src/js/launcher/main.js") as (process, address):
        url = urlsplit(address)
        assert url.hostname == "127.0.0.1"
        assert ask(f"http://{url.netloc}/", method="GET")[0] == 404
        assert ask(address, method="GET", Host=f"example.test:{url.port}")[0] == 403
        assert url.fragment not in ask(address, method="GET")[1]
        assert [ask(address, "claim", bearer=guess)[0] for guess in ("", url.fragment[:-1])] == [403, 403]
        assert [ask(address, "accept-1", bearer=guess)[0] for guess in ("", url.fragment)] == [403, 403]
        status, token = ask(address, "claim", bearer=url.fragment)
        assert status == 200 and ask(address, "claim", bearer=url.fragment)[0] == 403
        for wrong in {"Origin": ""}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Host": "example.test"}:
            assert ask(address, "accept-1", bearer=token, **wrong)[0] == 403
        assert ask(address, "accept-1", "GET", token)[0] == 405
        assert ask(address, "accept-2", bearer=token)[0] == 404

        # A mirror image has the same means as the picture that was shown.
        Image.open(project / "a.png").transpose(Image.FLIP_LEFT_RIGHT).save(project / "a.png")
        status, words = ask(address, "accept-1", bearer=token)
        assert status == 409 and "has changed since the page was made" in words and goldens(project) == before
        paint(project, "a.png", 100)
        assert ask(address, "accept-1", bearer=token)[0] == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert goldens(project)["a"]["measures"]["meanR"] == 50 and goldens(project)["retired"] == before["retired"]


def test_how_a_review_ends_when_nothing_is_accepted(project):
    assert "golden" in run_in(project, PROGRAM, "check", "--review", status=2)
    write_suite(project, {"a": {"image": "../a.png"}})
    for flag in "--update", "--json", "--shard=1/2", "--set=a=1":
        assert "does not go with --review" in run_in(project, PROGRAM, "check", "--review", flag, status=2)
    for request, status in (signal.SIGINT, 1), (signal.SIGTERM, -signal.SIGTERM):
        with reviewing(project) as (process, _):
            process.send_signal(request)
            assert process.wait(60) == status
    run_in(project, PROGRAM, "check", "--update")
    assert "nothing to review" in run_in(project, PROGRAM, "check", "--review", "-o", "out")
    assert (project / "out/index.html").exists()
