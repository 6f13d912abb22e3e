"""scripts/three-export.js and the three.js reader against the real thing. Every expected picture is Chromium's."""
import json
import re
from pathlib import Path

import numpy as np
import pytest
from canvas import assert_draws_as_canvas, assert_to_json_draws_as_canvas, picture_in, render

HERE = Path(__file__).resolve().parent


def scenes_in(kind):
    names = re.findall(r"^  (?:async )?(\w+)\(.*\{$", (HERE / f"{kind}-scenes.js").read_text(), re.MULTILINE)
    assert names
    return names


@pytest.mark.parametrize("name", scenes_in("lossy") + scenes_in("rare") + scenes_in("portable"))
def test_an_export_renders_as_its_canvas_with_no_flags(captured, name):
    assert_draws_as_canvas(captured / f"{name}.json")


@pytest.mark.parametrize("name", scenes_in("lossy") + scenes_in("rare") + scenes_in("portable"))
def test_an_export_carries_the_picture_of_its_canvas(captured, name):
    picture = picture_in(captured / f"{name}.json")
    canvas = np.fromfile(captured / f"{name}.rgba", np.uint8).reshape(*picture.shape[:2], 4)[::-1, :, :3]
    assert (picture == canvas).all()


@pytest.mark.parametrize("name", scenes_in("portable"))
def test_to_json_renders_as_three_js_loads_it(captured, name):
    assert_to_json_draws_as_canvas(captured / f"{name}.json")


@pytest.mark.parametrize("name, expected", [
    ("cannotBeSaved", {"onBeforeCompile": '"grass"', "had not loaded": '"poster"', "onBeforeRender": '"mirror"'}),
    ("effectPass", {"post-processing": "AfterimagePass"}),
    ("composerNotGiven", {"post-processing": "render target"}),
])
def test_what_is_lost_is_named_once(captured, name, expected):
    warnings = render(captured / f"{name}.json")[1]
    lost = [warning["evidence"]["feature"] + " " + json.dumps(warning["objects"]) for warning in warnings]
    assert len(lost) == len(expected), lost
    for feature, subject in expected.items():
        assert sum(feature in each and subject in each for each in lost) == 1, (feature, lost)
    assert "hiddenGrass" not in "".join(lost)
