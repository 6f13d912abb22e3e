"""What is reused must have the bytes of a full render, which is what --no-reuse gives."""
import json
import os
import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from recordings import ADDITIVE, GL, NORMAL, Recording, png

FONTS = "/usr/share/fonts/truetype/dejavu"
# Each parameter's first value, and then others. Few values, so that a walk comes back to frames that it has had.
CHOICES = {
    "glow": [0.8, 0.3, 0], "glowX": [-1.5, -1.2, 2, 30], "turn": [0, 40], "glowSize": [0.6, 1.4],
    "boxY": [0, 0.3, 4.9], "paint": ["#c08040", "#4080ff"], "hasBox": [True, False], "order": [0, 5],
    "dots": [4, 30], "dotsX": [1, 1.4], "wire": [0.4, -0.4], "spread": [0.3, 0.5], "wave": [0.1, 0.6],
    "slide": [0, 0.3], "cut": [0.1, 0.6], "mask": [1, 2], "glass": [0, 0.9], "glassX": [0, 0.4], "veil": [0.2, 0.5],
    "sun": [2, 0.5], "sunX": [2, -1], "haze": [30, 8], "sky": ["#203040", "#402010"], "eye": [0, 0.5],
    "bloom": [0.5, 1.2], "threshold": [0.2, 0.7], "hasTint": [True, False], "tint": [1, 0.5], "score": [1, 22],
}
WHOLE = ("sun", "sunX", "haze", "sky", "eye")
WAVE = "uniform float wave; varying vec2 vUv; void main() { gl_FragColor = vec4(vUv * wave, 0.4, 1.0); }"
TINT = """uniform sampler2D tDiffuse; uniform float tint; varying vec2 vUv;
void main() { gl_FragColor = texture2D(tDiffuse, vUv + 0.01) * vec4(tint, 1.0, 1.0, 1.0); }"""
POST = [{"type": "bloom", "strength": "=bloom", "threshold": "=threshold"},
        {"type": "shader", "fragmentShader": TINT, "uniforms": {"tint": "=tint"}, "visible": "=hasTint"}]
RENDERERS = {
    "samples": {"renderer": {"shadows": True}},
    "one sample": {"renderer": {"shadows": True, "samples": 1}},
    "composer": {"renderer": {"pipeline": "composer", "samples": 1}},
    "post": {"renderer": {"shadows": True}, "post": POST},
}


def mesh(name, shape, material, **keys):
    return {"name": name, "type": "mesh", "geometry": {"type": shape}, "material": material, **keys}


def busy_scene(lookmeter, **keys):
    lookmeter.write("checks.png", png(np.random.default_rng(1).integers(0, 256, (8, 8, 4))))
    lookmeter.write("wave.glsl", WAVE)
    lookmeter.scene("lamp.json", objects=[{"type": "ambientLight", "intensity": 0.4}])
    return {
        "size": [157, 101], "params": {name: values[0] for name, values in CHOICES.items()}, "background": "=sky",
        "fog": {"color": "#808080", "near": 2, "far": "=haze"}, "cameras": {"main": {"position": ["=eye", 1, 5]}},
        "overlays": [{"type": "text", "text": "=score", "position": [4, 4]}],
        "probes": {"seen": {"type": "visibility", "object": "box"}, "lit": {"type": "region", "object": "box"}},
        "objects": [
            {"type": "model", "file": "lamp.json"},
            {"type": "directionalLight", "position": ["=sunX", 4, 2], "intensity": "=sun", "castShadow": True,
             "shadow": {"mapSize": [64, 64]}},
            mesh("floor", "plane", {"type": "lambert"}, rotation=[-90, 0, 0], position=[0, -1, 0], scale=9,
                 receiveShadow=True),
            mesh("box", "box", {"type": "lambert", "color": "=paint"}, position=[-0.8, "=boxY", "=boxY"], scale=0.6,
                 visible="=hasBox"),
            mesh("leaf", "plane", {"map": {"file": "checks.png", "offset": ["=slide", 0]}, "alphaTest": "=cut",
                                   "side": "double"}, position=[2, 0.8, 0], scale=0.8, castShadow=True),
            mesh("wave", "plane", {"fragmentShader": {"file": "wave.glsl"}, "uniforms": {"wave": "=wave"}},
                 position=[-2.2, 1.2, 0], scale=0.7),
            mesh("crowd", "box", {"color": "teal", "stencilWrite": True, "stencilRef": 1, "stencilZPass": "replace"},
                 instances={"count": 3, "position": "=vec3(spread * index, -0.8, 1)", "scale": 0.2}),
            mesh("masked", "plane", {"color": "pink", "stencilWrite": True, "stencilRef": "=mask",
                                     "stencilFunc": "equal", "depthTest": False}, position=[0.3, -0.8, 1], scale=0.6),
            mesh("glass", "sphere", {"type": "physical", "transmission": "=glass", "roughness": 0.3, "thickness": 1},
                 position=["=glassX", 0.8, 1], scale=0.3),
            mesh("veil", "plane", {"transparent": True, "opacity": "=veil"}, position=[-1, 0, 0.5], scale=1.5,
                 renderOrder="=order"),
            {"name": "dots", "type": "points", "geometry": {"positions": [[0, 0, 0], [0.2, 0.3, 0]]},
             "position": ["=dotsX", -0.2, 0], "material": {"size": "=dots", "sizeAttenuation": False}},
            {"name": "wire", "type": "line", "geometry": {"positions": [[0, 0, 0], [0.6, 0.5, 0]]},
             "position": [0.5, "=wire", 1]},
            {"name": "glow", "type": "sprite", "position": ["=glowX", 0.2, 1], "scale": "=glowSize",
             "material": {"color": "orange", "opacity": "=glow", "rotation": "=turn", "blending": "additive",
                          "depthWrite": False}}],
        **keys}


def walk(seed, choices, count):
    """Phases that each differ from the last in one or two values, mostly ones with a small reach."""
    dice, now, phases = random.Random(seed), {}, {}
    names = [name for name in choices for _ in range(1 if name in WHOLE else 3)]
    name = names[0]
    for index in range(count):
        for _ in range(dice.choice([1, 1, 1, 2])):
            name = name if dice.random() < 0.3 else dice.choice(names)
            now = {**now, name: dice.choice([v for v in choices[name] if v != now.get(name, choices[name][0])])}
        phases[f"p{index}"] = {"params": now}
    return phases


def rendered(lookmeter, scene, *flags, cache="cache", env=None):
    """The shots that were reused, and all else that the run gives."""
    report = lookmeter.report("render", scene, *flags, "-o", "out",
                              env={"XDG_CACHE_HOME": str(lookmeter.folder / cache), **(env or {})})
    pictures = {shot["name"]: (lookmeter.folder / shot["image"]).read_bytes() for shot in report["shots"]}
    return report.pop("reused", []), (report, pictures)


def assert_same(reused, full):
    assert [name for name in full[1] if reused[1][name] != full[1][name]] == []
    assert reused[0] == full[0]


def seeds():
    first, _, last = os.environ.get("SEEDS", "1").partition("..")
    return range(int(first), int(last or first) + 1)


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("kind", RENDERERS)
def test_a_batch_of_random_changes_has_the_bytes_of_full_renders(lookmeter, kind, seed):
    phases = walk(f"{kind} {seed}", CHOICES, 50)
    scene = lookmeter.scene(**busy_scene(lookmeter, phases=phases, **RENDERERS[kind]))
    _, full = rendered(lookmeter, scene, "--phase", "all", "--no-reuse")
    assert len(set(full[1].values())) > 10
    assert not (lookmeter.folder / "cache/lookmeter").exists()
    reused, first = rendered(lookmeter, scene, "--phase", "all", "--jobs", "1")
    assert reused == []
    assert_same(first, full)
    reused, second = rendered(lookmeter, scene, "--phase", "all")
    assert reused == list(phases)
    assert_same(second, full)


def test_a_draw_that_is_left_out_still_gives_its_warning(lookmeter):
    objects = [mesh("unset", "plane", {"fragmentShader": WAVE}, position=[-2, 0, 0]),
               mesh("box", "box", {"color": "=paint"}, position=[2, 0, 0], scale=0.3)]
    scene = lookmeter.scene(size=[96, 64], cameras={"main": {}}, params={"paint": "red"}, objects=objects,
                            phases={"a": {}, "b": {"params": {"paint": "blue"}}})
    for _ in range(2):
        _, (report, _) = rendered(lookmeter, scene, "--phase", "all", "--jobs", "1")
        assert [[w["code"] for w in shot["warnings"]] for shot in report["shots"]] == [["unset-shader-input"]] * 2


def test_a_change_in_any_file_is_drawn_and_one_that_changes_no_frame_is_not(lookmeter):
    keys = busy_scene(lookmeter, looks="looks.json")
    fonts = shutil.copytree(FONTS, lookmeter.folder / "fonts", ignore=shutil.ignore_patterns("*Mono*", "*Condensed*"))
    texels = np.random.default_rng(1).integers(0, 256, (8, 8, 4))
    texels[3, 3] = 255 - texels[3, 3, 0], 0, 0, 255

    def looks(gamma):
        lookmeter.write("looks.json", {"lookmeter": 1, "looks": {"day": {"grade": {"gamma": gamma}}}})

    def rename():
        keys["objects"][2]["name"] = "ground"
        lookmeter.scene(**keys)

    looks(1)
    scene = lookmeter.scene(**keys)
    # What is done, whether the picture changes, and whether what GL draws does.
    changes = [
        (lambda: None, True, True),
        (lambda: scene.write_text("// a comment\n" + scene.read_text()), False, False),
        (lambda: lookmeter.write("checks.png", png(texels)), True, True),
        (lambda: lookmeter.write("wave.glsl", WAVE.replace("0.4", "0.5")), True, True),
        (lambda: lookmeter.scene("lamp.json", objects=[{"type": "ambientLight", "intensity": 0.5}]), True, True),
        (lambda: looks(1.2), True, False),
        (lambda: shutil.copy(fonts / "DejaVuSans-Bold.ttf", fonts / "DejaVuSans.ttf"), True, False),
        (rename, False, True),
    ]
    before = None
    for change, is_seen, is_drawn in changes:
        change()
        reused, now = rendered(lookmeter, scene, env={"LOOKMETER_FONTS": str(fonts)})
        assert_same(now, rendered(lookmeter, scene, "--no-reuse", env={"LOOKMETER_FONTS": str(fonts)})[1])
        assert (now[1] != before, not reused) == (is_seen, is_drawn)
        before = now[1]


@pytest.fixture
def plain(lookmeter):
    return lookmeter.scene(size=[64, 48], params={"paint": "red"}, cameras={"main": {}},
                           phases={name: {"params": {"paint": name}} for name in ("red", "green", "blue")},
                           objects=[mesh("box", "box", {"color": "=paint"})])


def entries(lookmeter):
    return sorted((lookmeter.folder / "cache/lookmeter").iterdir())


def test_check_says_what_it_reused_and_still_fails_a_change(lookmeter, plain):
    cached = {"env": {"XDG_CACHE_HOME": str(lookmeter.folder / "cache")}}
    lookmeter.write("golden/s.json", {"lookmeter": 1, "shots": {"box": {"scene": "../scene.json", "phase": "all"}}})
    lookmeter.run("check", "--update", **cached)
    assert "Reused 3 of 3 shots" in lookmeter.run("check", **cached).stdout
    assert "Reused" not in lookmeter.run("check", "--no-reuse", **cached).stdout
    plain.write_text(plain.read_text().replace('"paint": "blue"', '"paint": "navy"'))
    full = lookmeter.report("check", "--no-reuse", status=1, **cached)
    assert [shot["name"] for shot in full["shots"] if shot.get("causes")] == ["box/blue"]
    for names in ["box/red", "box/green"], ["box/red", "box/green", "box/blue"]:
        assert lookmeter.report("check", status=1, **cached) == {**full, "reused": names}


def test_the_page_of_check_follows_its_goldens_fonts_and_measures(lookmeter, plain):
    fonts = shutil.copytree(FONTS, lookmeter.folder / "fonts", ignore=shutil.ignore_patterns("*Mono*", "*Condensed*"))
    cached = {"env": {"XDG_CACHE_HOME": str(lookmeter.folder / "cache"), "LOOKMETER_FONTS": str(fonts)}}

    def suite(**keys):
        lookmeter.write("golden/s.json", {"lookmeter": 1, "shots": {"box": {"scene": "../scene.json", **keys}}})
        lookmeter.run("check", "--update", **cached)

    def files(status, *flags):
        lookmeter.run("check", "-o", "out", *flags, status=status, **cached)
        return {path: path.read_bytes() for path in (lookmeter.folder / "out").rglob("*") if path.suffix == ".png"}

    golden = lookmeter.folder / "golden/s.golden/box.png"
    before = None
    for change, status in ((suite, 0), (lambda: suite(ring=[5]), 0), (lambda: suite(ring=[5], warmThreshold=0), 0),
                           (lambda: [shutil.copy(fonts / "DejaVuSerif.ttf", fonts / f"DejaVuSans{style}.ttf")
                                     for style in ("", "-Bold")], 0),
                           (lambda: golden.write_bytes(png(np.full((48, 64, 4), 255))), 1)):
        change()
        full = files(status, "--no-reuse")
        assert before != full == files(status) == files(status)
        before = full


def test_merge_says_what_its_shards_reused(lookmeter, plain):
    cached = {"env": {"XDG_CACHE_HOME": str(lookmeter.folder / "cache")}}
    lookmeter.run("render", plain, "--phase", "green", **cached)
    for shard in "1/2", "2/2":
        lookmeter.run("render", plain, "--phase", "all", "--shard", shard, "-o", "shards", **cached)
    assert lookmeter.report("merge", "shards")["reused"] == ["green"]


def test_a_setting_of_mesa_that_can_change_pixels_has_entries_of_its_own(lookmeter, plain):
    rendered(lookmeter, plain)
    assert rendered(lookmeter, plain, env={"LP_NUM_THREADS": "3"})[0] == ["red"]
    assert rendered(lookmeter, plain, env={"GALLIVM_PERF": "no_aos_sampling"})[0] == []
    assert rendered(lookmeter, plain, "--gl", "egl")[0] == []


@pytest.mark.parametrize("damage", ["flip", "cut", "empty", "swap", "folder"])
def test_a_damaged_cache_only_costs_time(lookmeter, plain, damage):
    _, whole = rendered(lookmeter, plain, "--phase", "all")
    paths = entries(lookmeter)
    contents = [path.read_bytes() for path in paths]
    for path, content, other in zip(paths, contents, contents[1:] + contents[:1]):
        middle = len(content) // 2
        path.unlink()
        if damage == "folder":
            path.mkdir()
        else:
            flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1:]
            path.write_bytes({"flip": flipped, "cut": content[:middle], "empty": b"", "swap": other}[damage])
    reused, again = rendered(lookmeter, plain, "--phase", "all")
    assert reused == []
    assert_same(again, whole)


def test_a_small_change_is_stored_as_its_rows_and_needs_the_picture_under_them(lookmeter):
    scene = lookmeter.scene(size=[256, 256], params={"paint": "red"},
                            phases={name: {"params": {"paint": name}} for name in ("red", "green", "blue")},
                            objects=[mesh("wall", "box", {"color": "gray"}),
                                     {**mesh("dot", "box", {"color": "=paint"}), "scale": 0.1, "position": [0, 0, 1]}])
    _, full = rendered(lookmeter, scene, "--phase", "all", "--jobs", "1")
    [whole] = [path for path in entries(lookmeter) if path.stat().st_size > 256 * 256 * 4 / 2]
    assert len(set(full[1].values())) == 3
    assert rendered(lookmeter, scene, "--phase", "all") == (["red", "green", "blue"], full)
    whole.unlink()
    reused, (_, pictures) = rendered(lookmeter, scene, "--phase", "blue")
    assert (reused, list(pictures.values())) == ([], [full[1]["blue"]])


def test_runs_at_the_same_time_share_a_cache(lookmeter, plain):
    def run(*flags):
        report = lookmeter.report("render", plain, "--phase", "all", "--no-images", *flags,
                                  env={"XDG_CACHE_HOME": str(lookmeter.folder / "cache")})
        return json.dumps(report["shots"])

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: run(), range(4))) == {run("--no-reuse")}
    assert not [path for path in entries(lookmeter) if path.name.startswith(".")]


def test_the_cache_keeps_to_its_limit_and_drops_what_a_killed_run_left(lookmeter, plain):
    old = [lookmeter.write(f"cache/lookmeter/{name}", b"") for name in (*(f"{i:032x}" for i in range(6)),
                                                                        ".lookmeter-1-1.tmp", "notes.txt")]
    for age, path in enumerate(old):
        os.truncate(path, 100_000_000)
        os.utime(path, (time.time() - 7200 - age,) * 2)
    rendered(lookmeter, plain)
    assert [path.exists() for path in old] == [True] * 5 + [False, False, True]
    assert rendered(lookmeter, plain)[0] == ["red"]


def busy_recording(keeps_trails):
    """Three moments of a scene with a texture made once, drawn into samples, blurred and added to the canvas."""
    page = Recording(40, 24)
    lit, scene, blurred, made = (page.texture(GL.RGBA16F, samples=4), page.texture(GL.RGBA16F),
                                 page.texture(GL.RGBA16F, levels=3), page.texture(width=8, height=8))
    targets = {each: page.target(each) for each in (lit, scene, blurred, made)}
    objects = {name: page.object(name) for name in ("stamp", "wall", "ball", "blur", "mix")}
    tinted = page.program("vec4(gain * uv, 0.5, 0.5)", "uniform float gain;")
    reading = page.program("gain * textureLod(source, uv, 1.0)", "uniform float gain; uniform sampler2D source;")
    smooth = page.sampler(min=GL.LINEAR_MIPMAP_LINEAR, mag=GL.LINEAR)

    def draw(name, program, into, **keys):
        page.draw(program, {"gain": 1}, target=targets.get(into, 0), object=objects[name], **keys)

    draw("stamp", tinted, made)
    for index in range(3):
        if not keeps_trails or index == 0:
            page.clear(target=targets[lit], depth=None)
        draw("stamp", tinted, lit, rect=[0, 0, 6, 6])
        draw("wall", reading, lit, rect=[4, 2, 20, 20], textures={"source": made}, state={"blend": NORMAL})
        draw("ball", tinted, lit, rect=[10 + 8 * index, 6, 9, 9], state={"blend": NORMAL})
        page.blit(targets[lit], targets[scene])
        page.clear(target=targets[blurred], depth=None)
        draw("blur", reading, blurred, textures={"source": scene}, pass_="blur")
        page.command("mipmap", texture=blurred, levels=[0, 2])
        draw("mix", reading, scene, textures={"source": (blurred, smooth)}, state={"blend": ADDITIVE}, pass_="mix")
        page.clear()
        page.draw(reading, {"gain": 0.5}, textures={"source": scene}, pass_="output")
        page.moment(time=index + 1)
    return page, list(objects)


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("keeps_trails", [False, True])
def test_random_changes_to_a_recording_have_the_bytes_of_full_replays(lookmeter, keeps_trails, seed):
    page, names = busy_recording(keeps_trails)
    lookmeter.write("page.frame", bytes(page))
    choices = {**dict.fromkeys(names, [1, 0.6, 0.2]), "hasBall": [True, False], "moment": [3, 1, 2]}
    phases = walk(seed, choices, 60)
    for phase in phases.values():
        phase["time"] = phase["params"].get("moment", 3)
    overrides = {name: {"material": {"uniforms": {"gain": f"={name}Gain"}}} for name in names}
    overrides["ball"]["visible"] = "=hasBallGain"
    for phase in phases.values():
        phase["params"] = {f"{name}Gain": value for name, value in phase["params"].items()}
    scene = lookmeter.scene(extends="page.frame", phases=phases, overrides=overrides,
                            params={f"{name}Gain": values[0] for name, values in choices.items()})
    _, full = rendered(lookmeter, scene, "--phase", "all", "--no-reuse")
    assert len(set(full[1].values())) > 20
    assert_same(rendered(lookmeter, scene, "--phase", "all", "--jobs", "1")[1], full)
    assert_same(rendered(lookmeter, scene, "--phase", "all", "--jobs", "2", cache="other")[1], full)
    reused, again = rendered(lookmeter, scene, "--phase", "all")
    assert reused == list(phases)
    assert_same(again, full)


@pytest.mark.parametrize("flags", [[], ["--no-reuse"]])
def test_a_stencil_that_is_never_cleared_reaches_later_moments(lookmeter, flags):
    page = Recording(30, 10)
    page.clear()
    marks = [GL.ALWAYS, 1, 255, GL.KEEP, GL.KEEP, GL.REPLACE, 255]
    page.rect([0, 0, 10, 10], [1, 0, 0], state={"stencil": [marks] * 2})
    page.moment(time=1)
    page.clear()
    page.rect(None, [0, 1, 0], state={"stencil": [[GL.EQUAL, 1, 255, GL.KEEP, GL.KEEP, GL.KEEP, 255]] * 2})
    page.moment(time=2)
    picture = lookmeter.picture(lookmeter.write("page.frame", bytes(page)), "--time", 2, *flags)
    assert (picture[:, :10] == [0, 255, 0]).all() and not picture[:, 10:].any()
