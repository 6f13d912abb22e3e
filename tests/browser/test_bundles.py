"""The committed scripts that are generated from src/js."""
import os
import subprocess

from canvas import ROOT


def test_each_bundle_is_what_its_source_gives(tmp_path):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS"))}
    subprocess.run(["make", "--old-file=node_modules/.installed", "bundles", f"BUNDLE_FOLDER={tmp_path}"], cwd=ROOT,
                   env=env, check=True)
    fresh = list(tmp_path.iterdir())
    assert "capture.mjs" in [file.name for file in fresh]
    stale = [file.name for file in fresh if file.read_bytes() != (ROOT / "scripts" / file.name).read_bytes()]
    assert not stale, "run `make bundles` and commit what it writes"
