"""`explain --pixel`, on scenes whose pixels can be worked out by hand, and against the pictures of real ones."""
import random

import pytest

from four_squares import BLACK, BLUE, FLAT, GREEN, RED, SQUARE, WHITE, at, square
from srgb import encode

FLAT_COLOR = "uniform vec3 c; void main() { gl_FragColor = vec4(c, 1.0); %s }"
INCLUDES = "\n#include <tonemapping_fragment>\n#include <colorspace_fragment>\n"


def near(value, within=0.05):
    return pytest.approx(value, abs=within)


def basic(color, **keys):
    return {"type": "basic", "color": color, **keys}


def glow(color, **keys):
    return basic(color, **{"transparent": True, "blending": "additive", "depthWrite": False, **keys})


def explain(lookmeter, scene, pixel, *arguments):
    """The report, once its steps are seen to lead one into the next, from the background to the final value."""
    report = lookmeter.report("explain", scene, "--pixel", "{},{}".format(*pixel), *arguments)
    value = report["background"]
    for step in report["draws"] + ([report["grade"]] if report["grade"] else []) + report["overlays"]:
        assert step["before"] == value
        value = step["after"]
    assert value == report["final"]
    return report


def trace(lookmeter, *objects, pixel=(4, 4), arguments=(), **keys):
    scene = lookmeter.scene(**{**FLAT, "objects": objects, **keys})
    report = explain(lookmeter, scene, pixel, *arguments)
    assert report["final"] == lookmeter.picture(scene, *arguments)[pixel[1], pixel[0]].tolist()
    return report


def column(steps, *keys):
    return [tuple(step.get(key) for key in keys) if len(keys) > 1 else step[keys[0]] for step in steps]


def test_the_meadows_halo_lands_as_published(lookmeter):
    sprite = {"name": "halo", "type": "sprite", "position": at(0), "scale": 8,
              "material": {**glow("#ffc98a"), "type": "sprite"}}
    report = trace(lookmeter, sprite, square(1, basic("red")), background="#122539",
                   arguments=["--tone-mapping", "aces"])
    [draw] = report["draws"]
    assert (draw["object"], draw["blending"], draw["path"]) == ("halo", "additive", "builtIn")
    assert draw["authored"] == near([255, 201, 138]) and draw["source"] == near([228.7, 206.0, 165.6])
    assert (draw["before"], draw["after"]) == ([18, 37, 57], [247, 243, 223])


@pytest.mark.parametrize("ending, path, source", [
    ("", "raw", [255, 148.9, 64.8]), ("// #include <colorspace_fragment>\n", "raw", [255, 148.9, 64.8]),
    (INCLUDES, "shader", [228.7, 206.0, 165.6])])
def test_a_shaders_path(lookmeter, ending, path, source):
    material = {"fragmentShader": FLAT_COLOR % ending, "uniforms": {"c": "#ffc98a"}}
    [draw] = trace(lookmeter, square(0, material), arguments=["--tone-mapping", "aces"])["draws"]
    assert (draw["path"], draw["toneMapped"], draw["encoded"]) == (path, path != "raw", path != "raw")
    assert draw["source"] == near(source) and draw["authored"] == near([255, 201, 138]) == draw["uniforms"]["c"]


@pytest.mark.parametrize("gl", ["osmesa", "egl"])
@pytest.mark.parametrize("samples", [1, 4])
def test_hidden_and_discarded_draws_are_set_apart(lookmeter, samples, gl):
    cut = "void main() { if (gl_FragCoord.x < 5.0) discard; gl_FragColor = vec4(1.0); }"
    layers = [("back", -3, basic("blue")), ("front", -1, basic("lime")), ("between", -2, basic("red")),
              ("cut", -0.5, {"fragmentShader": cut}), ("faint", -0.4, basic("red", opacity=0.2, alphaTest=0.5)),
              ("mask", -0.3, basic("red", colorWrite=False)), ("masked", -0.35, basic("red"))]
    objects = [square(0, material, name=name, position=at(0, z), renderOrder=i)
               for i, (name, z, material) in enumerate(layers)]
    neighbours = [square(0, basic("red"), position=[4.5 + 4.5 * x, -0.5 + 4.5 * y, -0.2])
                  for x, y in [(1, 0), (-1, 0), (0, 1), (0, -1)]]
    report = trace(lookmeter, *objects, *neighbours, arguments=["--samples", samples, "--gl", gl])
    assert column(report["draws"], "object", "after") == [("back", BLUE), ("front", GREEN), ("mask", GREEN)]
    assert column(report["rejected"], "object", "reason") == [
        ("between", "depth"), ("cut", "discard"), ("faint", "discard"), ("masked", "depth")]


def test_an_edge_is_shared_by_its_samples(lookmeter):
    # Each square ends in the middle of the pixel, and so has two of its four samples.
    left = square(0, basic("red"), name="left", position=[0.5, 0, 0], renderOrder=0)
    right = square(0, basic("#0000c8"), name="right", position=[8.5, 0, 0], renderOrder=1)
    draws = trace(lookmeter, left, right, arguments=["--samples", 4])["draws"]
    assert column(draws, "object", "coverage", "after") == [("left", 0.5, [128, 0, 0]), ("right", 0.5, [128, 0, 100])]
    assert column(draws, "source") == [near(RED), near([0, 0, 200])]


def test_each_instance_is_named_by_its_index(lookmeter):
    instances = {"count": 3000, "position": ["=index % 1000 == 777 ? 4 : 20", 0, 0], "visible": "=index > 800",
                 "color": "=index > 2000 ? 'red' : 'blue'"}
    report = trace(lookmeter, {"name": "lamp", "type": "mesh", "geometry": SQUARE, "material": glow("#646464"),
                               "instances": instances})
    assert column(report["draws"], "object", "instance", "after") == [
        ("lamp", 1777, [0, 0, 100]), ("lamp", 2777, [100, 0, 100])]
    assert column(report["draws"], "authored") == [near([0, 0, 100]), near([100, 0, 0])]
    sprites = {"name": "spark", "type": "sprite", "material": {"type": "sprite"},
               "instances": {"count": 4, "position": ["=28 - 8 * index", 0, 0], "scale": 8}}
    assert column(trace(lookmeter, sprites)["draws"], "instance", "after") == [(3, WHITE)]


def test_a_shader_that_reads_its_instance_id_is_replayed_with_it(lookmeter):
    vertex = """void main() { vec3 p = position + vec3(28.0 - 8.0 * float(gl_InstanceID), 0.0, 0.0);
                              gl_Position = projectionMatrix * modelViewMatrix * vec4(p, 1.0); }"""
    mesh = {"name": "row", "type": "mesh", "geometry": SQUARE, "instances": {"count": 4}, "frustumCulled": False,
            "material": {"vertexShader": vertex, "fragmentShader": FLAT_COLOR % "", "uniforms": {"c": "white"}}}
    report = trace(lookmeter, mesh, pixel=(12, 4), probes={"seen": {"type": "visibility", "object": "row"}})
    assert column(report["draws"], "instance", "after") == [(2, WHITE)]
    assert report["shots"][0]["measures"]["seen"]["count"] == 4


@pytest.mark.parametrize("samples", [1, 4])
def test_points_of_one_draw_that_pile_up_are_told_apart(lookmeter, samples):
    positions = [at(0 if i in (3, 4, 420) else 2) for i in range(500)]
    cloud = {"type": "points", "geometry": {"type": "buffer", "positions": positions},
             "material": {**glow("#320000"), "type": "points", "size": 4, "sizeAttenuation": False}}
    draws = trace(lookmeter, cloud, arguments=["--samples", samples])["draws"]
    assert column(draws, "primitive", "after") == [(3, [50, 0, 0]), (4, [100, 0, 0]), (420, [150, 0, 0])]


@pytest.mark.parametrize("samples", [1, 4])
def test_the_composer_blends_light(lookmeter, samples):
    draws = trace(lookmeter, square(0, basic([0.25, 2, 0])), square(0, glow([0.5, 1, 0], opacity=0.5)),
                  arguments=["--pipeline", "composer", "--samples", samples])["draws"]
    assert draws[1]["linear"] == {"source": [0.5, 1, 0], "before": [0.25, 2, 0], "after": [0.5, 2.5, 0]}
    assert column(draws, "after") == [[round(encode(0.25)), 255, 0], [round(encode(0.5)), 255, 0]]


def test_an_export_of_three_js(lookmeter):
    def moved(x, z):
        return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, z, 1]
    tiles = {"uuid": "t", "name": "tiles", "type": "InstancedMesh", "geometry": "g", "material": "m",
             "count": 2, "instanceMatrix": {"itemSize": 16, "type": "Float32Array", "array": moved(3, 0) + moved(0, 0)}}
    camera = {"uuid": "c", "type": "PerspectiveCamera", "fov": 50, "near": 0.1, "far": 100, "matrix": moved(0, 5)}
    scene = lookmeter.write("export.json", {
        "metadata": {"version": 4.7, "type": "Object"}, "geometries": [{"uuid": "g", "type": "PlaneGeometry"}],
        "materials": [{"uuid": "m", "type": "MeshBasicMaterial", "color": 0xff8f38}],
        "object": {"uuid": "s", "type": "Scene", "children": [tiles, camera]}})
    [draw] = explain(lookmeter, scene, (32, 16), "--size", "64x32")["draws"]
    assert (draw["object"], draw["instance"], draw["after"]) == ("tiles", 1, [237, 166, 73])


def test_the_grade_and_then_the_overlays(lookmeter):
    overlays = [{"name": "elsewhere", "type": "rect", "rect": [20, 0, 8, 8], "color": "white"},
                {"name": "scrim", "type": "rect", "rect": [0, 0, 8, 8], "color": "black", "opacity": 0.5}]
    report = trace(lookmeter, square(0, basic("#643214")), overlays=overlays,
                   arguments=["--set", "grade.brightness=0.4"])
    assert report["grade"] == {"channels": {"brightness": 0.4}, "before": [100, 50, 20], "after": [202, 152, 122]}
    assert column(report["overlays"], "name", "after") == [("scrim", [101, 76, 61])]


def test_the_pixel_is_in_css_pixels_from_the_top_left(lookmeter):
    scene = lookmeter.scene(**FLAT, objects=[square(3, basic("red"), position=[28, 4, 0])])
    assert explain(lookmeter, scene, (31.5, 0), "--pixel-ratio", 2)["final"] == RED
    report = explain(lookmeter, scene, (31, 7), "--pixel-ratio", 2)
    assert report["draws"] == [] and report["final"] == BLACK


@pytest.mark.parametrize("scene, arguments", [("club", ["--look", "disco"]), ("meadow", ["--pipeline", "composer"]),
                                              ("valley", ["--phase", "overlook"])])
def test_real_scenes_end_on_the_pictures_value(lookmeter, root, scene, arguments):
    dice = random.Random(scene)
    path, arguments = root / f"scenes/{scene}.json", [*arguments, "--size", "160x90"]
    picture = lookmeter.picture(path, *arguments)
    for x, y in [(dice.randrange(160), dice.randrange(40, 90)) for _ in range(2)]:
        report = explain(lookmeter, path, (x, y), *arguments)
        assert report["draws"] and report["final"] == picture[y, x].tolist()


def test_the_table_keeps_names_as_text(lookmeter):
    scene = lookmeter.scene(**FLAT, objects=[square(0, glow("red", opacity=0.5), name="a\033[2Jb")])
    text = lookmeter.run("explain", scene, "--pixel", "4,4").stdout
    assert "a\\x1b[2Jb" in text and "additive at 0.500" in text and "\033" not in text


@pytest.mark.parametrize("arguments, words", [
    ("", "nothing was asked"), ("--pixel 32,0", "off the picture"), ("--pixel -1,0", "off the picture"),
    ("--pixel 4", "--pixel"), ("--pixel 1,1 --pixel 2,2", "one pixel"), ("--pixel 1,1 --time 0,1", "one shot"),
    ("--pixel 1,1 --against time=1", "does not go with"), ("--pixel 1,1 -o x.png", "does not go with")])
def test_bad_input(lookmeter, arguments, words):
    assert words in lookmeter.run("explain", lookmeter.scene(**FLAT), *arguments.split(), status=2).stderr
