"""The Khronos sample models against three.js's GLTFLoader, under one environment. An extra: it needs ../shared."""
import importlib
import json
import sys

import numpy as np
import pytest
from canvas import ROOT, assert_draws_as_canvas
from conftest import run_page

sys.path.append(str(ROOT / "tests/cli"))
made = importlib.import_module("texture_files")

FOLDER = ROOT.parent / "shared/public/gltf"
MODELS = sorted(str(file.relative_to(FOLDER)) for file in FOLDER.rglob("*") if file.suffix in (".gltf", ".glb"))


def sky():
    """Patches of colour, from a quarter to twice as bright as white, and one sun."""
    dice = np.random.default_rng(1)
    patches = np.dstack([dice.integers(100, 256, (4, 8, 3)), dice.integers(126, 130, (4, 8))])
    rgbe = patches.repeat(16, axis=0).repeat(16, axis=1)
    rgbe[12:16, 80:84] = [255, 240, 200, 134]
    return made.radiance(rgbe)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    files = folder / "files"
    files.mkdir()
    (files / "models").symlink_to(FOLDER)
    (files / "draco").symlink_to(ROOT / "node_modules/three/examples/jsm/libs/draco/gltf")
    (files / "sky.hdr").write_bytes(sky())
    (files / "models.json").write_text(json.dumps(MODELS))
    return run_page(folder, tmp_path_factory.mktemp("profile"), page=ROOT / "tests/browser/gltf-models.js")


@pytest.mark.parametrize("model", MODELS)
def test_a_model_renders_as_gltf_loader_draws_it(drawn, model):
    scene = drawn / f"{MODELS.index(model)}.json"
    scene.write_text(json.dumps({
        "lookmeter": 1, "extends": str(FOLDER / model), "size": [320, 240], "renderer": {"toneMapping": "neutral"},
        "environment": "files/sky.hdr", "cameras": {"eye": json.loads(scene.with_suffix(".camera").read_text())}}))
    assert_draws_as_canvas(scene)
