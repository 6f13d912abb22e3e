"""The common faults in real pages, each recorded and exported. Every page has one fault, or is its mended twin.

A page costs 4 seconds, so each fault is recorded once. ALL_FAULTS=1 adds the twins, and the second scene of each fault:
plain, with bloom and on r160.
"""
import json
import os
import subprocess

import pytest
from canvas import PROGRAM
from recording import PAGES, bundle, recorder

CODES = ["unlit-metal", "no-lights", "texture-color-space", "light-too-weak", "z-fighting", "transparent-occludes",
         "shadow-acne", "shadow-clipped", "wrongly-culled", "alpha-fringe"]
CASES = [*((f"faults?fault={code}", code, "subject") for code in CODES),
         ("more-faults?fault=nan-pixels&post", "nan-pixels", "mesh 1")]
if os.environ.get("ALL_FAULTS"):
    CASES += [(f"faults?fault={code}&mended", code, None) for code in CODES]
    CASES += [(f"more-faults?fault={code}{more}", code, "light 1" if code == "light-too-weak" else
               "sprite 1" if code == "alpha-fringe" else "mesh 1")
              for code in [*CODES, "nan-pixels"] for more in ("", "&mended", "&post", "&r160")]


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


@pytest.mark.parametrize("page, code, name", CASES)
def test_a_fault_is_named_and_its_twin_is_not(faults_of, page, code, name):
    assert faults_of(page) == ([] if "mended" in page else [(code, name)])
