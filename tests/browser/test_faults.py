"""The common faults in real pages, each recorded and exported. Every page has one fault, or is its mended twin."""
import json
import subprocess

import pytest
from canvas import PROGRAM
from recording import PAGES, bundle, recorder

CODES = ["unlit-metal", "no-lights", "texture-color-space", "light-too-weak", "z-fighting", "transparent-occludes",
         "shadow-acne", "shadow-clipped", "wrongly-culled", "alpha-fringe"]


@pytest.fixture(scope="module")
def faults_of(tmp_path_factory):
    """Gives each fault's code and first object, once the recording and the export agree on them."""
    site = bundle(tmp_path_factory.mktemp("site"), [PAGES / "apps/faults.js", PAGES / "apps/more-faults.js"])

    def find(file):
        report = json.loads(subprocess.check_output([PROGRAM, "render", file, "--no-images", "--json"]))
        return [(warning["code"], warning["objects"][0].removesuffix(" of object 1"))
                for warning in report["shots"][0]["warnings"]
                if warning["code"] in [*CODES, "nan-pixels"]]

    with recorder(site, tmp_path_factory.mktemp("recordings")) as record:
        def run(page):
            recording = record(f"{page}&export", (1,), (240, 136))
            found = find(recording)
            assert found == find(f"{recording}.json")
            return found
        yield run


@pytest.mark.parametrize("code", CODES)
def test_a_fault_is_named_and_its_twin_is_not(faults_of, code):
    assert faults_of(f"faults?fault={code}") == [(code, "subject")]
    assert faults_of(f"faults?fault={code}&mended") == []


@pytest.mark.parametrize("code, more, name", [
    ("unlit-metal", "post", "mesh 1"), ("nan-pixels", "post", "mesh 1"), ("z-fighting", "r160", "mesh 1"),
    ("wrongly-culled", "r160", "mesh 1"), ("light-too-weak", "r160", "light 1")])
def test_another_scene_with_bloom_or_an_older_release(faults_of, code, more, name):
    assert faults_of(f"more-faults?fault={code}&{more}") == [(code, name)]
