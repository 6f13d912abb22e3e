"""Too many vertices in a three.js file are refused unbuilt: these runs have too little memory to build them."""
import json
import resource

from conftest import PROGRAM

MEMORY = 600 << 20


def refusal(lookmeter, path):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))

    # A sanitizer reserves more address space than any limit allows.
    is_sanitized = b"__asan_init" in PROGRAM.read_bytes()
    return lookmeter.run("render", path, "--no-images", status=2,
                         preexec_fn=None if is_sanitized else limit_memory).stderr


def meshes_of(geometries):
    children = [{"uuid": f"m{each['uuid']}", "type": "Mesh", "geometry": each["uuid"]} for each in geometries]
    return {"metadata": {"version": 4.7, "type": "Object"}, "geometries": geometries,
            "object": {"uuid": "scene", "type": "Scene", "children": children}}


def test_shapes_are_summed_before_any_is_built(lookmeter):
    planes = [{"uuid": str(i), "type": "PlaneGeometry", "widthSegments": 1999, "heightSegments": 1999}
              for i in range(9)]
    message = refusal(lookmeter, lookmeter.write("planes.json", meshes_of(planes)))
    assert f"{8 * 2000 * 2000} vertices, over the limit" in message and "geometries[7]" in message


def test_positions_are_counted_before_they_are_parsed(lookmeter):
    position = {"itemSize": 2, "type": "Float32Array", "array": "NUMBERS"}
    text = json.dumps(meshes_of([{"uuid": "g", "data": {"attributes": {"position": position}}}]))
    path = lookmeter.write("cloud.json", text.replace('"NUMBERS"', "[" + "0,0," * 30_000_000 + "0,0]"))
    assert "30000001 vertices, over the limit" in refusal(lookmeter, path)
    path.unlink()
