"""The committed scripts that are generated from src/js."""
import os
import shutil
import subprocess

from canvas import ROOT

TYPED_APP = """import { Camera, Scene, WebGLRenderer } from 'three';
import { downloadScene, exportScene } from './three-export.js';
const source = { renderer: new WebGLRenderer(), scene: new Scene(), camera: new Camera() };
downloadScene(source);
// @ts-expect-error
exportScene({ ...source, camera: 'main' });
// @ts-expect-error
downloadScene({ scene: source.scene });
"""


def test_each_bundle_is_what_its_source_gives(tmp_path):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("MAKE", "MFLAGS"))}
    subprocess.run(["make", "--old-file=node_modules/.installed", "bundles", f"BUNDLE_FOLDER={tmp_path}"], cwd=ROOT,
                   env=env, check=True)
    fresh = list(tmp_path.iterdir())
    assert {file.stem for file in fresh} == {banner.parent.name for banner in (ROOT / "src/js").glob("*/banner.txt")}
    stale = [file.name for file in fresh if file.read_bytes() != (ROOT / "scripts" / file.name).read_bytes()]
    assert not stale, "run `make bundles` and commit what it writes"


def test_a_copy_of_the_exporter_stands_alone_and_keeps_its_types(tmp_path):
    shutil.copy(ROOT / "scripts/three-export.js", tmp_path)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    script = "console.log(Object.keys(await import('./three-export.js')).join())"
    exports = subprocess.check_output(["node", "--input-type=module", "-e", script], cwd=tmp_path, text=True)
    assert exports == "downloadScene,exportScene\n"

    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "app.ts").write_text(TYPED_APP)
    done = subprocess.run([ROOT / "node_modules/.bin/tsc", "app.ts", "--allowJs", "--checkJs", "--strict", "--noEmit",
                           "--skipLibCheck", "--target", "es2022", "--moduleResolution", "bundler", "--types", "three"],
                          cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
