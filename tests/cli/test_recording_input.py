"""A recording is untrusted input. Most cases spoil one thing in a sample that uses every command."""
import gzip
import random
import re
import resource
import struct

import numpy as np
import pytest
from processes import contents, group_is_gone, start
from recordings import GL, SIGNATURE, Recording, pack, png, unpack
from test_gl import without

QUAD = """in vec2 corner;
in float shift;
out vec2 uv;
void main() { uv = corner; gl_Position = vec4(corner.x + shift, 2. * corner.y - 1., 0., 1.); }"""
LEFT, RIGHT = [100, 50, 20], [0, 0, 255]
SHOWN = np.repeat([LEFT, RIGHT], 4, axis=0)
# The sample's commands, textures and blobs, by their numbers.
UPLOAD, MIPMAP, CLEAR, DRAW, BLIT = (f"commands.{number}" for number in range(5))
CANVAS, DEPTH, PAINT, SMOOTH = range(4)
TEXELS, INDICES, CORNERS, SHIFTS, TINT, PICTURE = range(6)


def sample():
    """Left, the mean of four texels, halved by a uniform block. Right, the clear colour. It is drawn with samples."""
    page = Recording(8, 4)
    paint = page.picture([[[255, 0, 40, 255], [145, 200, 40, 255]]] * 2, levels=2)
    page.command("mipmap", texture=paint, levels=[0, 1])
    smooth = page.target(page.texture(samples=4))
    page.clear([0, 0, 1, 1], smooth)
    vertices = page.vertices([[0, 0], [1, 0], [0, 1], [1, 1]], [[-1]], index=np.uint16([0, 1, 2, 0xFFFF, 2, 1, 3]))
    page.index["vertexArrays"][vertices]["attributes"][1]["divisor"] = 2
    program = page.program("textureLod(paint, uv, 1.) * tint", "uniform sampler2D paint; uniform Tint { vec4 tint; };",
                           QUAD, attributes={"corner": 0, "shift": 1})
    page.draw(program, target=smooth, textures={"paint": (paint, page.sampler(min=GL.LINEAR_MIPMAP_LINEAR))},
              vertexArray=vertices, indexType=GL.UNSIGNED_SHORT, ranges=[[0, 7, 2]], object=page.object("wall"),
              blocks=[["Tint", page.blob(np.float32([0.5, 0.5, 0.5, 1])), 0, 16]], material=page.material("paint"),
              view=page.view([page.light(page.object("lamp", "light"))]))
    page.blit(smooth)
    page.moment(SHOWN)
    return page


def change(page, path, value):
    """`path` is like "commands.3.mode". A list grows by one at its end."""
    *outer, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    holder = page.index
    for key in outer:
        holder = holder[key]
    if isinstance(holder, list) and last == len(holder):
        holder.append(None)
    holder[last] = value


def changed(changes):
    page = sample()
    for path, value in changes.items():
        change(page, path, value)
    return page


def refusal(lookmeter, file, *command):
    """With no GL to be had, so the reader alone has refused it."""
    lookmeter.write("page.frame", bytes(file))
    done = lookmeter.run(*command or ["render", "page.frame", "-o", "out"], status=2,
                         env=without(lookmeter, "libOSMesa.so.8", "libEGL.so.1"))
    assert re.fullmatch(r"lookmeter: .*page\.frame.*\n  hint: .+\n", done.stderr) and not done.stdout
    assert not (lookmeter.folder / "out").exists()
    return done.stderr


def place_of(path):
    return "$." + re.sub(r"\.(\d+)", r"[\1]", path) + ": "


def shows(lookmeter, file, row, *arguments):
    lookmeter.write("page.frame", bytes(file))
    assert np.abs(lookmeter.picture("page.frame", *arguments) - row).max() <= 1


@pytest.mark.parametrize("backend", ["osmesa", "egl"])
def test_the_sample_is_drawn_by_either_back_end(lookmeter, backend):
    shows(lookmeter, sample(), SHOWN, "--gl", backend)
    report = lookmeter.report("render", "page.frame", "--no-images", "--gl", backend)
    assert report["gl"]["backend"] == backend and report["shots"][0]["browser"]["within2Levels"] == 100


def test_every_command_takes_a_recording(lookmeter):
    luma = float(np.mean(SHOWN @ [0.2126, 0.7152, 0.0722]))
    lookmeter.write("page.frame", bytes(sample()))
    lookmeter.scene(extends="page.frame")
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {"page": {"scene": "page.frame", "golden": False}},
                                   "expect": [f"abs(page.meanLuma - {luma}) < 0.5"]})
    for command in ["render", "page.frame", "--no-images"], ["render", "scene.json", "--no-images"], \
                   ["compare", "page.frame"], ["check", "suite.json"]:
        assert lookmeter.report(*command)["shots"][0]["measures"]["meanLuma"] == pytest.approx(luma, abs=0.5)
    assert "wall" in lookmeter.run("explain", "page.frame", "--pixel", "1,1").stdout
    lookmeter.scene(extends="page.frame", params={"on": True}, overrides={"wall": {"visible": "=on"}},
                    phases={"bare": {"params": {"on": False}}, "built": {}})
    told = lookmeter.run("explain", "scene.json", "--phase", "built", "--against", "phase=bare").stdout
    assert f'from {255 * 0.0722:.2f} in "bare" to {luma:.2f} in "built"' in told
    # Brightness adds to every channel, but the blue on the right is full already.
    found = lookmeter.report("solve", "page.frame", "--vary", "grade.brightness=0..0.4:0.1", "--target",
                             f"meanLuma={luma + 51 * (1 - 0.0722 / 2)}")
    assert found["best"]["values"] == {"grade.brightness": 0.2}


@pytest.mark.parametrize("command", ["explain page.frame --pixel 1,1", "compare page.frame", "check suite.json",
                                     "solve page.frame --vary grade.gamma=1..2 --maximize meanLuma",
                                     "render scene.json"])
def test_every_command_refuses_a_cut_one(lookmeter, command):
    lookmeter.scene(extends="page.frame")
    lookmeter.write("suite.json", {"lookmeter": 1, "shots": {"page": {"scene": "page.frame"}}})
    assert "page.frame: byte 100: the recording is cut short" in refusal(lookmeter, bytes(sample())[:100],
                                                                         *command.split())


# The file's bytes


def parts_of(file):
    """Where the index and each blob start, and where the file ends."""
    starts = [20, 20 + struct.unpack_from("<I", file, 12)[0]]
    for blob in unpack(file)[1]:
        starts.append(starts[-1] + len(gzip.compress(blob, 1)))
    return starts


def test_a_cut_file_is_refused_where_it_ends(lookmeter):
    file = bytes(sample())
    for size in [6, 7, 8, 12, 19, *(start + step for start in parts_of(file) for step in (-1, 0, 1))][:-2]:
        assert f"page.frame: byte {size}: the recording is cut short" in refusal(lookmeter, file[:size])
    for size in 0, 5:
        assert "does not start as a recording does" in refusal(lookmeter, file[:size])


def test_a_damaged_part_is_refused_where_it_starts(lookmeter):
    file, generator = bytes(sample()), random.Random(13)
    starts = parts_of(file)
    for first, end in zip(starts, starts[1:]):
        # A gzip member's mark, the start of its data, its checksum and its size.
        for at in first, first + 10, generator.randrange(end - 8, end - 4), generator.randrange(end - 4, end):
            spoilt = file[:at] + bytes([file[at] ^ 4]) + file[at + 1:]
            assert f"page.frame: byte {first}: the recording is damaged" in refusal(lookmeter, spoilt)


def with_head(file, at, number):
    return file[:at] + struct.pack("<I", number) + file[at + 4:]


@pytest.mark.parametrize("spoil, words", [
    (lambda file: file + b"\n", "it goes on past its end"),
    (lambda file: file.replace(b"\r\n", b"\n"), "byte 6: the recording was spoilt by being treated as text"),
    (lambda file: file.replace(b"\n", b"\r\n"), "byte 6: the recording was spoilt by being treated as text"),
    (lambda file: file.decode(errors="replace").encode(), "does not start as a recording does"),
    (lambda file: b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "git lfs pull"),
    (lambda file: with_head(file, 8, 2), "version 2 of the format, and this program reads version 1\n  hint: upgrade"),
    (lambda file: with_head(file, 12, parts_of(file)[1] - 19), "byte 20: the recording is damaged"),
    (lambda file: with_head(file, 12, 2 ** 32 - 1), "is cut short"),
    (lambda file: with_head(file, 16, 100), "byte 20: the recording is damaged"),
    (lambda file: with_head(file, 16, 256 << 20), "byte 20: the recording is damaged: this part cannot hold"),
    (lambda file: with_head(file, 16, (256 << 20) + 1), "byte 16: the index is over the limit of 256 MB")])
def test_a_spoilt_file_is_named_as_such(lookmeter, spoil, words):
    assert words in refusal(lookmeter, spoil(bytes(sample())))


def test_a_blob_that_unpacks_to_more_than_it_says_is_refused(lookmeter):
    page = sample()
    sizes = [[len(gzip.compress(blob, 1)), len(blob)] for blob in [*page.blobs, bytes(1 << 20)]]
    sizes[-1][1] = 16
    assert "does not unpack" in refusal(lookmeter, pack({**page.index, "blobs": sizes}, [*page.blobs, bytes(1 << 20)]))


# The index

ATTRIBUTE = "vertexArrays.0.attributes.0"
WIDE = {"target": GL.TEXTURE_2D, "format": GL.RGBA8, "width": 9, "height": 4, "depth": 1, "levels": 1, "samples": 0}


@pytest.mark.parametrize("path", [
    f"{UPLOAD}.image.0", f"{UPLOAD}.blob", f"{MIPMAP}.texture", f"{CLEAR}.target", f"{BLIT}.from", f"{BLIT}.to",
    *(f"{DRAW}.{key}" for key in "target state program vertexArray uniforms.0 textures.0.1 textures.0.2 blocks.0.1 "
                                 "object material view world bounds".split()),
    "targets.0.color.0.0", "targets.0.depth.0", "vertexArrays.0.index", f"{ATTRIBUTE}.blob", "objects.1.parent",
    "views.0.world", "views.0.lights.0.object", "moments.0.canvas", "moments.0.picture", "moments.0.behind"])
def test_a_reference_must_lie_in_its_table(lookmeter, path):
    assert place_of(path) + "this refers to entry 99 " in refusal(lookmeter, changed({path: 99}))


@pytest.mark.parametrize("path", [
    "textures.0.target", "textures.0.format", "samplers.0.min", "samplers.0.mag", "samplers.0.wrap.2",
    "samplers.0.compare", "programs.0.uniforms.0.1", "states.0.depth", "states.0.cull", "states.0.frontFace",
    f"{ATTRIBUTE}.type", f"{DRAW}.mode", f"{DRAW}.indexType", f"{BLIT}.mask", f"{BLIT}.filter"])
def test_an_enumeration_must_be_one_of_webgls(lookmeter, path):
    assert place_of(path) in refusal(lookmeter, changed({path: 0x1234}))


@pytest.mark.parametrize("changes, path, words", [
    ({"textures.2.width": 0}, "textures.2.width", "between 1 and 16384"),
    ({"textures.2.height": 16385}, "textures.2.height", "between 1 and 16384"),
    ({"textures.2.levels": 3}, "textures.2", "too small for so many levels"),
    ({"textures.0.target": GL.TEXTURE_CUBE_MAP}, "textures.0", "not square"),
    ({"textures.1.target": GL.TEXTURE_3D}, "textures.1", "cannot hold depth"),
    ({"textures.3.format": GL.DXT1}, "textures.3", "cannot have samples"),
    ({"samplers.0.swizzle": "rgbx"}, "samplers.0.swizzle", "four of the letters"),
    ({"samplers.0.lod": [None, 1]}, "samplers.0.lod", "not a number"),
    ({"targets.1.color": [None]}, "targets.1", "has no image"),
    ({"targets.1.color.1": [SMOOTH, 0, 0]}, "targets.1", "one image twice"),
    ({"targets.1.depth": [DEPTH, 0, 0]}, "targets.1", "differ in samples"),
    ({"targets.1.color": [[SMOOTH, 0, 0]] * 9}, "targets.1.color", "limit of 8"),
    ({"textures.1.width": 9}, "targets.0", "differ in size"),
    ({"textures.4": {**WIDE, "width": 8, "format": GL.DEPTH24_STENCIL8}, "targets.0.stencil": [4, 0, 0]}, "targets.0",
     "not one image"),
    ({"targets.0.color.0": [DEPTH, 0, 0]}, "targets.0.color.0", "cannot be attached"),
    ({"targets.0.color.0": [CANVAS, 1, 0]}, "targets.0.color.0.1", "between 0 and 0"),
    ({"targets.0.color.0": [CANVAS, 0, 1]}, "targets.0.color.0.2", "between 0 and 0"),
    ({"states.0.viewport.2": -1}, "states.0.viewport", "below 0"),
    ({f"{UPLOAD}.box": [0, 0, 2, 2, 0]}, f"{UPLOAD}.box", "is empty"),
    ({f"{UPLOAD}.box": [1, 0, 2, 2, 1]}, f"{UPLOAD}.box", "past the texture"),
    ({f"{UPLOAD}.box": [0, 0, 2, 1, 2]}, f"{UPLOAD}.box", "past the texture"),
    ({f"{UPLOAD}.image": [PAINT, 1, 0]}, f"{UPLOAD}.box", "past the texture"),
    ({f"{UPLOAD}.type": GL.FLOAT}, f"{UPLOAD}.blob", "has 16 bytes, but the box needs 64"),
    ({f"{UPLOAD}.format": GL.RGB}, f"{UPLOAD}.blob", "has 16 bytes, but the box needs 12"),
    ({f"{UPLOAD}.format": GL.RGBA_INTEGER}, UPLOAD, "cannot be uploaded"),
    ({f"{UPLOAD}.format": GL.DEPTH_COMPONENT, f"{UPLOAD}.type": GL.FLOAT}, UPLOAD, "cannot be uploaded"),
    ({f"{UPLOAD}.type": 0x1234}, UPLOAD, "cannot be uploaded"),
    ({f"{UPLOAD}.image": [SMOOTH, 0, 0]}, UPLOAD, "with samples"),
    ({"textures.2.format": GL.DXT1, f"{UPLOAD}.box": [1, 0, 1, 2, 1]}, f"{UPLOAD}.box", "compressed blocks"),
    ({f"{MIPMAP}.levels": [2, 3]}, f"{MIPMAP}.levels", "no level 2"),
    ({f"{MIPMAP}.texture": DEPTH}, f"{MIPMAP}.texture", "cannot be given mipmaps"),
    ({f"{DRAW}.ranges": [[1, 7, 1]]}, f"{DRAW}.ranges.0", "past the indices"),
    ({f"{DRAW}.indexType": GL.UNSIGNED_INT}, f"{DRAW}.ranges.0", "past the indices"),
    ({"vertexArrays.0.index": None}, f"{DRAW}.ranges.0", "past the indices"),
    ({f"{DRAW}.ranges.1": [0, 3, 3]}, f"{DRAW}.ranges.1", "attribute at location 1"),
    ({f"{DRAW}.indexType": None, f"{DRAW}.ranges": [[1, 4, 1]]}, f"{DRAW}.ranges.0", "attribute at location 0"),
    ({f"{DRAW}.indexType": None, f"{DRAW}.ranges": [[2 ** 31 - 1, 1, 1]]}, f"{DRAW}.ranges.0", "last vertex"),
    ({f"{ATTRIBUTE}.offset": 4}, f"{DRAW}.ranges.0", "attribute at location 0"),
    ({f"{ATTRIBUTE}.stride": 12}, f"{DRAW}.ranges.0", "attribute at location 0"),
    ({f"{ATTRIBUTE}.stride": 6}, ATTRIBUTE, "multiples of 4"),
    ({f"{ATTRIBUTE}.location": 1}, "vertexArrays.0.attributes", "two attributes at location 1"),
    ({f"{ATTRIBUTE}.location": 16}, f"{ATTRIBUTE}.location", "between 0 and 15"),
    ({f"{DRAW}.uniforms": []}, f"{DRAW}.uniforms", "0 values for the program's 1 uniforms"),
    ({f"{DRAW}.uniforms": [None]}, f"{DRAW}.uniforms.0", "expected a number"),
    ({f"{DRAW}.uniforms": [0]}, f"{DRAW}.uniforms.0", "16 numbers, not 1"),
    ({"values.3": [32]}, f"{DRAW}.uniforms.0", "no such texture unit"),
    ({"textures.2.target": GL.TEXTURE_2D_ARRAY}, f"{DRAW}.uniforms.0", "of another kind"),
    ({"programs.0.uniforms.0.1": 0x8DD2}, f"{DRAW}.uniforms.0", "of another kind"),
    ({f"{DRAW}.textures.1": [0, CANVAS, 0]}, f"{DRAW}.textures.1", "two textures on unit 0"),
    ({f"{DRAW}.textures.0.1": SMOOTH}, f"{DRAW}.textures.0", "cannot read a texture with samples"),
    ({f"{DRAW}.target": 0, f"{DRAW}.textures.0.1": DEPTH}, f"{DRAW}.textures.0", "an image that it draws to"),
    ({"targets.1.color.0": [PAINT, 1, 0]}, f"{DRAW}.textures.0", "an image that it draws to"),
    ({f"{DRAW}.blocks.0.3": 17}, f"{DRAW}.blocks.0", "within its blob"),
    ({f"{DRAW}.blocks.0": ["Tint", CORNERS, 4, 16]}, f"{DRAW}.blocks.0", "multiple of 16"),
    ({f"{BLIT}.from": 0}, BLIT, "reads the image that it writes"),
    ({f"{BLIT}.source.2": 4}, BLIT, "scales an image with samples"),
    ({"textures.3.format": GL.RGBA8UI}, BLIT, "do not convert"),
    ({"moments": []}, "moments", "no moment"),
    ({"moments.0.end": 6}, "moments.0.end", "between 0 and 5"),
    ({"moments.0.start": 6}, "moments.0.start", "between 0 and 5"),
    ({"moments.0.canvas": DEPTH}, "moments.0.canvas", "cannot be a canvas"),
    ({"pixelRatio": 2}, "moments.0.canvas", "8 pixels wide, but the size and the pixel ratio make 16"),
    ({"moments.0.picture": TEXELS}, "moments.0.picture", "not a PNG"),
    ({"moments.0.behind": TEXELS}, "moments.0.behind", "not a PNG"),
    ({"unsupported": "video"}, "unsupported", "expected a list")])
def test_what_does_not_add_up_is_refused_at_its_place(lookmeter, changes, path, words):
    said = refusal(lookmeter, changed(changes))
    assert place_of(path) in said and words in said


def test_an_index_must_name_a_vertex(lookmeter):
    page = sample()
    page.blobs[INDICES] = np.uint16([0, 1, 2, 0xFFFF, 2, 1, 4]).tobytes()
    assert "ranges[0]: the draw reads past the end of the attribute at location 0" in refusal(lookmeter, page)


def test_moments_go_forward_on_one_size_of_canvas(lookmeter):
    page = sample()
    page.moment(time=0)
    assert "$.moments[1].time: this moment is not later" in refusal(lookmeter, page)
    page.index["moments"][1].update(time=1, canvas=page.add("textures", WIDE))
    assert "$.moments[1].canvas: the canvas is 9×4 at this moment, and 8×4 at the first" in refusal(lookmeter, page)


def test_a_draw_may_read_another_level_of_the_texture_that_it_draws_to(lookmeter):
    page = Recording(8, 4)
    paint = page.picture([[[*LEFT, 255]] * 2] * 2, levels=2)
    page.post("halve", paint, "texture(source, uv) / 2.", target=page.target([paint, 1, 0]))
    page.post("show", (paint, page.sampler(levels=[1, 1])))
    page.moment()
    shows(lookmeter, page, np.array(LEFT) / 2)


def test_a_scissor_box_may_reach_far_past_the_target(lookmeter):
    page = Recording(8, 4)
    page.clear([level / 255 for level in [*LEFT, 255]], scissor=[-2 ** 31 + 9, 0, 2 ** 31 - 1, 4])
    page.clear([0, 0, 1, 1], scissor=[4, -1, 2 ** 31 - 1, 2 ** 31 - 1])
    page.clear([0, 1, 0, 1], scissor=[2 ** 31 - 1, 0, 2 ** 31 - 1, 4])
    page.moment()
    shows(lookmeter, page, SHOWN)


@pytest.mark.parametrize("path, value", [
    ("lens", 1), (f"{DRAW}.lens", 1), ("states.0.lens", 1), (f"{DRAW}.op", "lens")])
def test_what_a_newer_recorder_adds_is_refused_by_name(lookmeter, path, value):
    said = refusal(lookmeter, changed({path: value}))
    assert place_of(path) in said and '"lens"' in said and "hint: upgrade lookmeter" in said


def test_notes_for_people_are_passed_over(lookmeter):
    shows(lookmeter, changed({"engine": {"later": [1]}, f"{DRAW}.comment": {"later": 2}}), SHOWN)


def test_a_recording_of_version_1_still_gives_the_browsers_pictures(lookmeter, root):
    """Never capture these again. They are tests/browser/apps/neon.js at 96×54 in Chromium 156 on Mesa 22.3.6, and its
    screenshot with ?change=light. Another Mesa may round otherwise, so this holds the mean luma to the browser's."""
    def luma(*command):
        return lookmeter.report(*command)["shots"][0]["measures"]["meanLuma"]

    kept = root / "tests/data/frame-1"
    index, blobs = unpack((kept / "neon.frame").read_bytes())
    lookmeter.write("browser.png", blobs[index["moments"][0]["picture"]])
    lookmeter.scene(extends=str(kept / "neon.frame"), overrides={"streetLamp": {"intensity": 8}})
    bright, dimmed = luma("measure", "browser.png"), luma("measure", kept / "dimmed.png")
    assert bright - dimmed > 5
    assert luma("render", kept / "neon.frame", "--no-images") == pytest.approx(bright, abs=0.2)
    assert luma("render", "scene.json", "--no-images") == pytest.approx(dimmed, abs=0.2)


def test_the_manual_names_every_key(root):
    reader = "".join(path.read_text() for path in (root / "src/source/replay/read").glob("*.c"))
    keys = set(re.findall(r'(?:GET\(|lm_cursor_key\([^",]+, )"(\w+)"', reader))
    named = set(re.findall(r"`(\w+)`", (root / "docs/frame-format.md").read_text()))
    assert len(keys) > 90 and not keys - named


# Limits

HUGE = {**WIDE, "width": 16384, "height": 16384}  # 1 GiB


@pytest.mark.parametrize("changes, path, words", [
    ({"commands": [0] * 1000001}, "commands", "1000001 of these, over the limit of 1000000"),
    ({"textures": [0] * 50001}, "textures", "limit of 50000"),
    ({"programs": [0] * 2001}, "programs", "limit of 2000"),
    ({"programs.0.vertex": " " * 1048577}, "programs.0.vertex", "limit of 1048576 bytes"),
    ({"programs.0.uniforms.1": ["bones[0]", 0x8B5C, 4096]}, "programs.0.uniforms", "limit of 65536 numbers"),
    ({f"{DRAW}.ranges": [[0, 4, 250000000], [0, 4, 250000000], [0, 1, 1]]}, f"{DRAW}.ranges.2", "2000000000 vertices"),
    ({"textures": [HUGE] * 4 + [WIDE]}, "textures.4", "textures to over the limit of 4096 MB"),
    ({"textures": [{**HUGE, "samples": 4}, WIDE]}, "textures.1", "4096 MB"),
    ({"textures": [{**HUGE, "format": GL.RGBA32F, "levels": 2}]}, "textures.0", "4096 MB"),
    ({"textures": [{**HUGE, "target": GL.TEXTURE_CUBE_MAP}]}, "textures.0", "4096 MB"),
    ({"textures": [{**HUGE, "target": GL.TEXTURE_2D_ARRAY, "width": 1, "depth": 2048}] * 3}, "textures.2", "4096 MB"),
    ({"textures.4": {**HUGE, "height": 4097}, "moments.0.canvas": 4}, "moments.0.canvas", "limit of 67108864 pixels")])
def test_a_limit_is_met_before_any_data_is_unpacked(lookmeter, changes, path, words):
    """The first blob is damaged, which would be named if it were unpacked first."""
    file = bytearray(bytes(changed(changes)))
    file[parts_of(file)[1]] = 0
    said = refusal(lookmeter, file)
    assert place_of(path) in said and words in said and "hint: capture fewer moments" in said


def test_data_is_counted_by_what_it_says_that_it_holds(lookmeter):
    page = sample()
    page.index["blobs"] = [[2 ** 21, 2 ** 30]] * 4 + [[20, 1]]
    assert "$.blobs: the data is over the limit of 4096 MB" in refusal(lookmeter, page)


def test_an_index_of_too_many_values_is_not_parsed(lookmeter):
    text = b"[" + b"," * 20000000
    stored = gzip.compress(text, 1)
    said = refusal(lookmeter, SIGNATURE + struct.pack("<3I", 1, len(stored), len(text)) + stored)
    assert "byte 20: the index is over the limit of 20000000 values" in said


def test_pictures_behind_the_canvas_are_counted_by_their_headers(lookmeter):
    """Each claims 256 MiB, and would be named as damaged if it were decoded. One that is used again counts once."""
    page, small = sample(), png(np.zeros((1, 1, 3)))
    for _ in range(16):
        behind = page.blob(small[:16] + struct.pack(">2I", 8192, 8192) + small[24:])
        page.moment(behind=behind)
        page.moment(behind=behind)
    assert "$.moments[31].behind: this brings the textures to over the limit" in refusal(lookmeter, page)


# Shaders


@pytest.mark.parametrize("backend", ["osmesa", "egl"])
def test_a_shader_that_never_ends_meets_the_timeout(lookmeter, backend):
    """Mesa allows each pixel 65,535 turns, which is hours for these draws."""
    page = Recording(500, 500)
    program = page.program("vec4(spin())", """uniform float step;
        float spin() { float x = gl_FragCoord.x; while (x < 1e9) x = sin(x + step); return x; }""")
    for step in range(50):
        page.draw(program, {"step": step})
    page.moment()
    lookmeter.write("page.frame", bytes(page))
    before = contents(lookmeter.folder)
    with start(lookmeter, "render", "page.frame", "--gl", backend, "--timeout", 0.5) as process:
        printed, said = process.communicate(timeout=120)
    assert process.returncode == 3 and "timed out after 0.5 s" in said and printed == ""
    assert group_is_gone(process) and contents(lookmeter.folder) == before


def test_a_shader_that_does_not_compile_is_named(lookmeter):
    lookmeter.write("page.frame", bytes(changed({"programs.0.fragment": "void main() { nothing(); }"})))
    said = lookmeter.run("render", "page.frame", status=2).stderr
    assert "$.programs[0]: the fragment shader does not compile" in said and "nothing" in said


def test_a_shader_that_overflows_the_compilers_stack_is_named(lookmeter):
    page = Recording(8, 4)
    page.draw(page.program(f"vec4({'+'.join(['z'] * 200000)})", "uniform float z;"))
    page.moment()
    lookmeter.write("page.frame", bytes(page))
    done = lookmeter.run("render", "page.frame", status=3, env={"ASAN_OPTIONS": "handle_segv=0"},
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (4 << 20, 4 << 20)))
    assert "Mesa's shader compiler crashed, while replaying page.frame" in done.stderr


# At random

ODD = [None, True, "x", [], {}, -1, 0, 1, 2, 3, 0.5, 255, 16384, 2 ** 31 - 1, 2 ** 32, 1e39]


def paths_in(value, path=""):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, member in members:
        yield f"{path}{key}"
        yield from paths_in(member, f"{path}{key}.")


def test_any_one_change_is_drawn_or_refused_with_a_place(lookmeter):
    generator, outcomes = random.Random(13), []
    paths = [path for path in paths_in(sample().index) if not path.startswith("values.")]
    for path in generator.sample(paths, 60):
        value = generator.choice(ODD)
        lookmeter.write("page.frame", bytes(changed({path: value})))
        with start(lookmeter, "render", "page.frame", "--no-images") as process:
            said = process.communicate(timeout=120)[1]
        outcomes.append(process.returncode)
        assert process.returncode == 0 or (process.returncode == 2 and re.search(r"page\.frame.*\n  hint: ", said)), \
            (path, value, said)
    assert set(outcomes) == {0, 2}
