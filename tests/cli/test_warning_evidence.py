"""A warning's evidence. conftest.py holds the warnings of every report that a test reads to their schema."""
import json

import pytest
from conftest import check_warning
from diagnosed import raw, warnings_of, write
from jsonschema import ValidationError
from reports import all_warnings


def unset(name):
    quad = raw(name, "gl_FragColor = vec4(tint, 1.0);", {"tint": "#4080c0"})
    quad["material"]["uniforms"] = {"tnit": "#4080c0"}
    return quad


@pytest.mark.parametrize("evidence", [{}, {"color": "#000000"}, {"color": [0, 0, 0], "colour": 1}])
def test_the_schema_refuses_wrong_evidence(evidence):
    warning = {"code": "blank-frame", "message": "", "objects": []}
    check_warning({**warning, "evidence": {"color": [0, 0, 0]}})
    with pytest.raises(ValidationError):
        check_warning({**warning, "evidence": evidence})


def test_a_name_comes_out_as_typed(lookmeter):
    name = "{uniform} 100%s {a?b|c} }{"
    [warning] = warnings_of(lookmeter, write(lookmeter, [unset(name)]))
    assert warning["evidence"] == {"uniform": "tint", "similarUniform": "tnit"}
    assert warning["objects"] == [name] and f'"{name}"' in warning["message"]


def test_evidence_survives_workers_and_shards_and_may_be_absent(lookmeter):
    run = ["render", write(lookmeter, [unset("quad")]), "--no-images", "--time", "0,1"]
    whole = all_warnings(lookmeter.report(*run, "--jobs", 1))
    assert len(whole) == 2 and all_warnings(lookmeter.report(*run, "--jobs", 2)) == whole
    shards = [lookmeter.report(*run, "--shard", f"{index}/2") for index in (1, 2)]

    def merged(status=0):
        files = [lookmeter.write(f"{index}.json", shard) for index, shard in enumerate(shards)]
        return lookmeter.run("merge", *files, "--json", status=status)
    assert all_warnings(json.loads(merged().stdout)) == whole
    for warning in whole + all_warnings(shards[0]) + all_warnings(shards[1]):
        del warning["evidence"]
    assert all_warnings(json.loads(merged().stdout)) == whole
    all_warnings(shards[0])[0]["code"] = "unset-shader-inptu"
    assert "unknown warning code" in merged(status=2).stderr
