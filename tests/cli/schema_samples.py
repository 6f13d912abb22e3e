"""Small good files which, between them, have every kind of object that the schemas describe."""
TRIANGLE, LINE = [[0, 0], [1, 0], [1, 1]], [[0, 0, 0], [1, 1, 1]]
GLSL = "void main() {}"
BOX = {"type": "box"}


def curves():
    for name, keys in ("LineCurve", "12"), ("QuadraticBezierCurve", "012"), ("CubicBezierCurve", "0123"):
        yield {"type": name, **{f"v{key}": [int(key), 0] for key in keys}}
        yield {"type": f"{name}3", **{f"v{key}": [int(key), 0, 0] for key in keys}}
    yield from [{"type": "SplineCurve", "points": TRIANGLE}, {"type": "CatmullRomCurve3", "points": LINE},
                {"points": LINE}, {"type": "EllipseCurve"}, {"type": "CurvePath", "curves": [{"points": LINE}]}]


GEOMETRIES = [
    *({"type": name} for name in "box plane circle ring sphere cylinder cone capsule torus torusKnot tetrahedron "
      "octahedron icosahedron dodecahedron lathe shape extrude".split()),
    {"type": "polyhedron", "vertices": [1, 0, 0, 0, 1, 0, 0, 0, 1], "indices": [0, 1, 2]},
    {"type": "parametric", "position": "=vec3(u, v, 0)"}, {"positions": LINE},
    {"type": "buffer", "count": 3, "position": "=vec3(index)"}, {"type": "edges", "geometry": BOX},
    {"type": "wireframe", "geometry": BOX}, {"type": "extrude", "points": TRIANGLE, "options": {}},
    {"type": "shape", "points": TRIANGLE, "holes": [{"points": [[0.5, 0.1], [0.9, 0.1], [0.9, 0.4]]}]},
    {"type": "shape", "shapes": [{"points": TRIANGLE}]}, *({"type": "tube", "path": path} for path in curves())]
STOPS = [[0, "red"], [1, "blue"]]
MATERIALS = [
    *({"type": name} for name in "basic lambert phong standard toon matcap normal shadow sprite points line".split()),
    {"type": "shader", "fragmentShader": {"file": "a.glsl"}}, {"fragmentShader": GLSL},
    {"type": "rawShader", "vertexShader": GLSL, "fragmentShader": GLSL},
    {"map": {"type": "radial", "stops": STOPS, "size": 2}}, {"map": {"type": "linear", "stops": STOPS, "size": 2}},
    {"map": {"file": "a.png"}}]
LIGHTS = [{"type": "ambientLight"}, {"type": "hemisphereLight"},
          *({"type": f"{name}Light", "shadow": {"camera": {}}} for name in ("directional", "point", "spot")),
          {"type": "rectAreaLight"}, {"type": "lightProbe"}]
DRAWN = [*({"type": name, "geometry": BOX, "material": {}}
           for name in "mesh points line lineSegments lineLoop".split()),
         {"type": "sprite", "material": {}}]
OBJECTS = [*DRAWN, *LIGHTS, {"type": "group", "instances": [{}]}, {"type": "group", "instances": {"count": 1}},
           {"type": "model", "file": "empty.json"}]
TEXT = {"type": "text", "name": "t", "text": "a", "shadow": {}}
OVERLAYS = [TEXT, {"type": "rect", "shadow": {}}, {"type": "image", "file": "a.png"}]
PROBES = [{"type": "ring"}, {"type": "region", "rect": [0, 0, 1, 1]}, {"type": "visibility", "object": "o"},
          {"type": "contrast", "overlay": "t"}]

SCENES = [
    {"renderer": {}, "tempo": {}, "zones": {"z": {}}, "phases": {"p": {}}, "viewports": {"v": {}}, "fog": {},
     "cameras": {"c": {}, "d": {"type": "orthographic"}}, "curves": {"c": {"points": LINE}}, "ignoreWarnings": {}},
    *({"environment": one, "size": [4, 4]} for one in [
        {"type": "linear", "stops": STOPS, "size": 2}, {"type": "radial", "stops": STOPS, "size": 2},
        {"file": "a.png"}]),
    {"post": [{"type": name} for name in "bloom mipmapBloom vignette fxaa smaa toneMapping output".split()]},
    {"post": [{"type": "shader", "fragmentShader": GLSL}]},
    *({"overlays": [overlay]} for overlay in OVERLAYS),
    *({"objects": [{"type": "sprite", "name": "o"}], "overlays": [TEXT], "probes": {"p": probe}} for probe in PROBES),
    *({"objects": [one]} for one in OBJECTS),
    *({"objects": [{"type": "mesh", "geometry": geometry}]} for geometry in GEOMETRIES),
    *({"materials": {"m": material}} for material in MATERIALS),
    *({"objects": [{**one, "name": "o"}], "overrides": {"o": change}} for one, change in [
        (DRAWN[0], {"material": {}}), (DRAWN[-1], {}), (LIGHTS[1], {}),
        (LIGHTS[2], {"shadow": {"camera": {}}}), (LIGHTS[4], {"shadow": {}}), (LIGHTS[5], {}), (LIGHTS[6], {})])]
LOOKS = [{"authored": {"grade": {}, "sequence": {}}, "baseline": {}, "looks": {"a": {}}}]
SUITES = [{"shots": {"a": {"scene": "empty.json"}, "b": {"image": "a.png"}}, "expect": [{"that": "true"}]}]

SAMPLES = {kind: [{"lookmeter": 1, **keys} for keys in samples]
           for kind, samples in (("scene", SCENES), ("looks", LOOKS), ("suite", SUITES))}
