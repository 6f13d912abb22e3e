"""Geometries, and the paths and outlines that some are made from."""
from .kit import (ANY, BOOLEAN, COLOR, FLAG, NUMBER, PARAMS, TEXT, VEC2, VEC3, Keys, Schema, define, entries, fields,
                  has, key, list_of, of_type, only, pick, ref, when)
from .words import by_type, choice, shapes, table

MEANINGS = {
    "width": "The size along x.", "height": "The size along y.", "depth": "The size along z.",
    "length": "An older name for height.", "radius": "The radius.", "innerRadius": "The radius of the hole.",
    "outerRadius": "The radius of the rim.", "radiusTop": "The radius at the top.",
    "radiusBottom": "The radius at the bottom.", "tube": "The radius of the tube.",
    "widthSegments": "Segments across the width.", "heightSegments": "Segments along the height.",
    "depthSegments": "Segments along the depth.", "segments": "Segments round the axis.",
    "thetaSegments": "Segments round the ring.", "phiSegments": "Segments from the hole to the rim.",
    "radialSegments": "Segments round the cross-section.", "tubularSegments": "Segments along the tube.",
    "capSegments": "Segments of each cap.", "curveSegments": "Segments for each curve of the outline.",
    "thetaStart": "Where the sweep of theta starts, in degrees.", "thetaLength": "The sweep of theta, in degrees.",
    "phiStart": "Where the sweep about y starts, in degrees.", "phiLength": "The sweep about y, in degrees.",
    "arc": "The sweep round the centre, in degrees.", "p": "Turns round the axis.", "q": "Turns through the hole.",
    "detail": "Cuts added to each edge, towards a sphere.", "steps": "Segments along the extrusion.",
    "bevelThickness": "How far the bevel adds to the depth.", "bevelSize": "How far the bevel reaches outwards.",
    "bevelOffset": "How far from the outline the bevel starts.", "bevelSegments": "Layers of the bevel.",
    "thresholdAngle": "The least crease that is drawn, in degrees.", "slices": "Quads along u.",
    "stacks": "Quads along v.", "count": "How many vertices to generate, one for each index.",
    "aX": "The x of the centre.", "aY": "The y of the centre.", "xRadius": "The radius along x.",
    "yRadius": "The radius along y.", "aStartAngle": "Where the arc starts, in degrees.",
    "aEndAngle": "Where the arc ends, in degrees.", "aRotation": "The turn of the ellipse, in degrees.",
    "tension": "The tension of a catmullrom curve.", "arcLengthDivisions": "Steps in which the length is measured.",
}


def numbers(**defaults: float | None) -> Keys:
    return {name: key(NUMBER, MEANINGS[name], default) for name, default in defaults.items()}


POINT = define("point", {"type": ["array", "object"], "items": NUMBER, "minItems": 2, "maxItems": 3,
                         "required": ["x", "y"]})
POINTS = key(list_of(POINT), "The points, each [x, y] or, in space, [x, y, z].")
CURVES = key(list_of(ref("curve")), "Curve objects, one after another.")
CURVE_TYPE = key(choice("curveType", table("source/scene/model/curve.c", "curve type"), True),
                 "How it runs between the points.")
NAMED_CURVE = fields({
    "points": key(list_of(VEC3, minItems=2), "The points that it passes through."), "curveType": CURVE_TYPE,
    "type": key(CURVE_TYPE, "Another name for curveType."), **numbers(tension=0.5),
    "closed": key(BOOLEAN, "Whether the end joins the start.", False)}, required="points")

PATH_TYPES = table("source/scene/read/shapes/path_read.c", "curve type")
OF_CURVES = {"type": key(choice("pathType", PATH_TYPES), "The class of three.js's curve.", "CatmullRomCurve3"),
             **numbers(arcLengthDivisions=200)}
CONTROLS = {f"v{index}": key(POINT, "An end, or a control point.") for index in range(4)}
CATMULL_ROM = {"points": POINTS, "curveType": CURVE_TYPE, **numbers(tension=0.5),
               "closed": key(FLAG, "Whether the end joins the start.", False)}
define("curve", {"type": "object", "properties": OF_CURVES, "allOf": [
    *by_type(PATH_TYPES, OF_CURVES, {
        **dict.fromkeys(["LineCurve", "LineCurve3"], pick(CONTROLS, "v1 v2")),
        **dict.fromkeys(["QuadraticBezierCurve", "QuadraticBezierCurve3"], pick(CONTROLS, "v0 v1 v2")),
        **dict.fromkeys(["CubicBezierCurve", "CubicBezierCurve3"], CONTROLS),
        "SplineCurve": {"points": POINTS}, "CatmullRomCurve3": CATMULL_ROM, "CurvePath": {"curves": CURVES},
        "EllipseCurve": {**numbers(aX=0, aY=0, xRadius=1, yRadius=1, aStartAngle=0, aEndAngle=360, aRotation=0),
                         "aClockwise": key(FLAG, "Whether the arc runs clockwise.", False)}}),
    when({"not": has("type")}, only(CATMULL_ROM, OF_CURVES))]})
PATH = define("path", {"anyOf": [TEXT, list_of(POINT), ref("curve")]})

RING = {"points": POINTS, "curves": CURVES, "autoClose": key(FLAG, "Whether a line joins the end to the start.", False)}
OUTLINE = {**RING, "holes": key(list_of({"anyOf": [list_of(POINT), fields(RING)]}), "Outlines to cut out.")}
ONE_OUTLINE = define("outline", {"anyOf": [list_of(POINT), fields(OUTLINE)]})
OUTLINES = {**OUTLINE, "shapes": key({"anyOf": [ONE_OUTLINE, list_of(ONE_OUTLINE)]}, "An outline, or a list of them.")}
EXTRUSION = {**numbers(curveSegments=12, depth=1, steps=1, bevelThickness=0.2, bevelSize=None, bevelOffset=0,
                       bevelSegments=3),
             "bevelEnabled": key(FLAG, "Whether the edges are bevelled.", True),
             "extrudePath": key(PATH, "A path to extrude along. It turns the bevel off.")}

RULES = {"params": key(PARAMS, "Values worked out for each vertex."),
         "position": key(VEC3, "The position of a vertex, as an expression."),
         "normal": key({"anyOf": [VEC3, TEXT]}, "The normal of a vertex, as an expression."),
         "uv": key(VEC2, "The uv of a vertex, as an expression."),
         "color": key(COLOR, "The colour of a vertex. It shows with vertexColors."),
         "attributes": key(entries(ANY), "Attributes of your own, for a vertex shader.")}
BUFFER = {**RULES, **numbers(count=None), "index": key(list_of({"type": "integer"}), "Three vertices a triangle."),
          **{name: key(of_type("array"), "An item for each vertex, or a flat list of numbers.")
             for name in ("positions", "normals", "uvs", "colors")}}
THETA, PHI = numbers(thetaStart=0, thetaLength=360), numbers(phiStart=0, phiLength=360)
TAPERED = {**numbers(height=1, radialSegments=32, heightSegments=1), **THETA,
           "openEnded": key(FLAG, "Whether the ends are left open.", False)}
SOLID = numbers(radius=1, detail=0)
INNER = {"geometry": key(ref("geometry"), "The geometry to draw the lines of.")}

OWN: dict[str, Keys] = {
    "parametric": {**numbers(slices=8, stacks=8), **RULES}, "buffer": BUFFER,
    "box": numbers(width=1, height=1, depth=1, widthSegments=1, heightSegments=1, depthSegments=1),
    "plane": numbers(width=1, height=1, widthSegments=1, heightSegments=1),
    "circle": {**numbers(radius=1, segments=32), **THETA},
    "ring": {**numbers(innerRadius=0.5, outerRadius=1, thetaSegments=32, phiSegments=1), **THETA},
    "sphere": {**numbers(radius=1, widthSegments=32, heightSegments=16, thetaStart=0, thetaLength=180), **PHI},
    "cylinder": {**numbers(radiusTop=1, radiusBottom=1), **TAPERED}, "cone": {**numbers(radius=1), **TAPERED},
    "capsule": numbers(radius=1, height=1, length=1, capSegments=4, radialSegments=8, heightSegments=1),
    "torus": {**numbers(radius=1, tube=0.4, radialSegments=12, tubularSegments=48, arc=360), **THETA},
    "torusKnot": numbers(radius=1, tube=0.4, tubularSegments=64, radialSegments=8, p=2, q=3),
    **dict.fromkeys(["tetrahedron", "octahedron", "icosahedron", "dodecahedron"], SOLID),
    "polyhedron": {**SOLID, "vertices": key(list_of(NUMBER), "x, y and z of each corner, as a flat list."),
                   "indices": key(list_of(NUMBER), "Three corners a face, as a flat list.")},
    "lathe": {"points": POINTS, **numbers(segments=12), **PHI},
    "tube": {"path": key(PATH, "The name of one of the scene's curves, a list of points, or a curve object."),
             **numbers(tubularSegments=64, radius=1, radialSegments=8),
             "closed": key(FLAG, "Whether the ends join. By default, as the path's do.")},
    "shape": {**OUTLINES, **numbers(curveSegments=12)},
    "extrude": {**OUTLINES, **EXTRUSION, "options": key(fields(EXTRUSION), "The settings, as three.js groups them.")},
    "edges": {**INNER, **numbers(thresholdAngle=1)}, "wireframe": INNER,
}
TYPES = {"parametric": ["parametric", "ParametricGeometry"], "buffer": ["buffer", "BufferGeometry"], **shapes()}
COMMON = {"type": key(choice("geometryType", TYPES), "The shape. With positions or a count, it may be left out."),
          "rotate": key(VEC3, "Turns the vertices, in degrees."),
          "translate": key(VEC3, "Moves the vertices, after rotate.")}
GEOMETRY: Schema = define("geometry", {"type": "object", "properties": COMMON, "allOf": [
    *by_type(TYPES, COMMON, OWN), when({"not": has("type")}, only(BUFFER, COMMON))]})
