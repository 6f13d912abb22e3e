"""Small scenes for the tests of warnings. The camera stands at the origin and looks down -z, unless a test says."""
import math

from reports import all_warnings

GLOW = {"type": "radial", "size": 32, "minFilter": "linear", "stops": [[0, "#ffffffff"], [1, "#ffffff00"]]}


def mesh(name, geometry, color="#808080", material=None, **keys):
    geometry = {"type": geometry} if isinstance(geometry, str) else geometry
    return {"name": name, "type": "mesh", "geometry": geometry,
            "material": {"type": "basic", "color": color, **(material or {})}, **keys}


def raw(name, body, uniforms, material=None, **keys):
    head = "".join(f"uniform vec3 {key};" for key in uniforms)
    return {"name": name, "type": "mesh", "geometry": {"type": "plane"}, "position": [0, 0, -10], **keys,
            "material": {"type": "shader", "uniforms": uniforms, **(material or {}),
                         "fragmentShader": f"{head}\nvoid main() {{\n{body}\n}}"}}


def glow(name, color, material=None, **keys):
    return {"name": name, "type": "sprite", "position": [0, 0, -10], "scale": 4, **keys,
            "material": {"type": "sprite", "color": color, "map": GLOW, "blending": "additive", "depthWrite": False,
                         **(material or {})}}


def ground(name="ground", side=4000, y=-2, color="#406030"):
    return mesh(name, {"type": "plane", "width": side, "height": side}, color, position=[0, y, 0], rotation=[-90, 0, 0])


def dome(name="dome", radius=900, material=None, **keys):
    return mesh(name, {"type": "sphere", "radius": radius}, "#88aadd", {"side": "back", **(material or {})}, **keys)


MARK = mesh("mark", "box", "#204020", position=[-6, 3, -10], scale=0.5)  # so that no picture is blank


def write(lookmeter, objects, camera=None, tone="none", pipeline="direct", samples=1, size=(320, 180), **keys):
    view = {"position": [0, 0, 0], "target": [0, 0, -10], "far": 1000, **(camera or {})}
    return lookmeter.scene(size=list(size), renderer={"toneMapping": tone, "samples": samples, "pipeline": pipeline},
                           cameras={"main": view}, objects=[MARK, *objects], **keys)


def warnings_of(lookmeter, scene, *arguments):
    return all_warnings(lookmeter.report("render", scene, "--no-images", *arguments))


def found(lookmeter, objects, **keys):
    """Each warning's code, with the objects that it names."""
    warnings = warnings_of(lookmeter, write(lookmeter, objects, **keys))
    assert all(f'"{name}"' in warning["message"] for warning in warnings for name in warning["objects"])
    assert len({warning["code"] for warning in warnings}) == len(warnings)
    return {warning["code"]: warning["objects"] for warning in warnings}


def three_export(lookmeter, boxes, unit=1):
    """Boxes, as (name, size, position, side), seen by an imported camera, which has no target."""
    def placed(size, at):
        return [size[0] * unit, 0, 0, 0, 0, size[1] * unit, 0, 0, 0, 0, size[2] * unit, 0, *(x * unit for x in at), 1]
    children = [{"uuid": f"o{i}", "type": "Mesh", "name": name, "geometry": "g", "material": f"m{i}",
                 "matrix": placed(size, at)} for i, (name, size, at, _) in enumerate(boxes)]
    camera = {"uuid": "c", "type": "PerspectiveCamera", "fov": 50, "aspect": 16 / 9, "near": 0.1 * unit,
              "far": 1000 * unit}
    return lookmeter.write("export.json", {
        "metadata": {"version": 4.6, "type": "Object"},
        "geometries": [{"uuid": "g", "type": "BoxGeometry", "width": 1, "height": 1, "depth": 1}],
        "materials": [{"uuid": f"m{i}", "type": "MeshBasicMaterial", "side": box[3],
                       "color": int(0xffffff * math.modf(0.37 * i + 0.2)[0])} for i, box in enumerate(boxes)],
        "object": {"uuid": "s", "type": "Scene", "children": [camera, *children]}})
