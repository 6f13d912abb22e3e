"""Whatever the WebAssembly build prints or writes is what the native program does, byte for byte."""
import io
import shutil

import png
import pytest
from builds import native, speckled
from conftest import Lookmeter
from gate_support import suite
from PIL import Image, ImageEnhance
from processes import contents


@pytest.fixture
def twins(tmp_path):
    """The first call copies the folder for the native program. Each runs a command in both, and compares."""
    wasm = Lookmeter(tmp_path / "wasm")
    wasm.folder.mkdir()

    def both(*arguments, status=0):
        if not (tmp_path / "native").exists():
            shutil.copytree(wasm.folder, tmp_path / "native")
        ours, theirs = wasm.run(*arguments, status=status), native(tmp_path / "native", *arguments, status=status)
        assert (ours.stdout, ours.stderr) == (theirs.stdout, theirs.stderr)
        assert contents(wasm.folder) == contents(tmp_path / "native")
    return wasm, both


def test_every_format_measures_alike(twins, root):
    wasm, both = twins
    profile = Image.open(root / "tests/data/reports/adobe-rgb.png").info["icc_profile"]
    forms = {"plain.png": {}, "profile.png": {"icc_profile": profile}, "420.jpg": {}, "444.jpg": {"subsampling": 0},
             "progressive.jpg": {"progressive": True, "icc_profile": profile}, "lossy.webp": {},
             "lossless.webp": {"lossless": True}}
    for seed, (name, options) in enumerate(forms.items()):
        speckled(seed).save(wasm.folder / name, **options)
    speckled(10, channels=4).save(wasm.folder / "alpha.png")
    speckled(11, channels=4).save(wasm.folder / "alpha.webp")
    speckled(12).quantize(50).save(wasm.folder / "palette.png")
    deep, samples = io.BytesIO(), [value * 251 for value in speckled(13).tobytes()]
    png.Writer(101, 67, greyscale=False, bitdepth=16, interlace=True).write_array(deep, samples)
    wasm.write("deep.png", deep.getvalue())
    names = sorted(path.name for path in wasm.folder.iterdir())
    both("measure", *names, "--ring", "3,10", "--json")
    both("measure", "plain.png", "--region", "3,5,61,40", "--annotate", "-o", "out")


def test_a_difference_and_its_heat_map(twins):
    wasm, both = twins
    speckled(1).save(wasm.folder / "a.png")
    ImageEnhance.Color(speckled(1)).enhance(0.6).save(wasm.folder / "b.png")
    speckled(2, (600, 400)).save(wasm.folder / "c.png")
    speckled(3, (600, 400)).convert("L").save(wasm.folder / "grey.png")
    both("diff", "a.png", "b.png", "-o", "out", "--json", status=1)
    both("diff", "c.png", "grey.png", "--json", status=1)


def test_a_gate_with_its_goldens_reports_and_shards(twins, root):
    wasm, both = twins
    for seed in range(5):
        speckled(seed).save(wasm.folder / f"é {seed}.png")
    shutil.copy(root / "tests/data/frame-1/neon.frame", wasm.folder / "é 0.frame")
    suite(wasm, {"shot": {"image": "é *.png"}})
    both("check", "suite.json", "--update", "--jobs", 3)
    for folder in wasm.folder, wasm.folder.parent / "native":
        speckled(7).save(folder / "é 0.png")
    both("check", "suite.json", "-o", "out", "--junit", "junit.xml", "--markdown", "summary.md", status=1)
    for shard in "1/2", "2/2":
        both("check", "suite.json", "--shard", shard, "-o", "shards")
    both("merge", "shards", "-o", "merged", "--json", status=1)


def test_the_commands_that_read_scenes_but_draw_nothing(twins, root):
    wasm, both = twins
    shutil.copytree(root / "scenes", wasm.folder / "scenes")
    both("look", "set", "scenes/club.json", "slow-blues", "grade.gamma=0.9")
    both("values", "scenes/meadow.json", "--json")
    both("color", "#ffb070", "--tone-mapping", "agx", "--over", "navy", "--json")
