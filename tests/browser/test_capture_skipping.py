"""The browser leaves out frames that nobody sees, which must change no byte."""
import json

from capturing import capture
from recording import PAGES, bundle


def test_the_files_are_those_of_a_capture_that_draws_every_frame(tmp_path):
    site = bundle(tmp_path, [PAGES / "recorded/unseen.js"])
    skipped, files = [], []
    for name, flags in [("some", []), ("all", ["--draw-all"])]:
        done = capture(site / "unseen.html", "--size", "32x32", "--time", "0.2", "--json", *flags,
                       "-o", tmp_path / name)
        assert done.returncode == 0, done.stderr
        captures = json.loads(done.stdout)["captures"]
        assert [one["name"] for one in captures if not one["matches"][0]["matches"]] == []
        skipped.append({one["name"]: one["skippedFrames"] for one in captures if one["skippedFrames"]})
        files.append({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()})
    assert [name for name in files[1] if files[0][name] != files[1][name]] == []
    # Of 12 frames, two are watched first and the last is seen. One more follows a frame that may be needed.
    assert skipped == [{"plain": 9, "drawnOnce": 8, "query": 8}, {}]
