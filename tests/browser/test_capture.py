"""scripts/capture.mjs, run as a user runs it."""
import pytest
from canvas import ROOT
from capturing import capture, pixels, seen_in, write_page


@pytest.fixture
def capture_script(tmp_path):
    def run(script, *flags):
        write_page(tmp_path, script)
        return capture(tmp_path, "--size", "64x48", "-o", tmp_path / "out", *flags)
    return run


def test_each_phase_starts_from_the_same_clock_and_seed(capture_script, tmp_path):
    done = capture_script("""window.lookmeter = { source, phases: { rest() { scene.background.set('#008000'); },
        '../late': () => new Promise((resolve) => setTimeout(resolve, 40)) } };""",
                          "--pixel-ratio", "2", "--time", "0.08", "--date", "2030-06-21T18:00:00Z")
    assert (done.returncode, done.stderr) == (0, "")
    out = tmp_path / "out"
    rest, late = seen_in(out / "rest.json"), seen_in(out / "_._late.json")
    # Frames are 16 ms apart. The timer needs three more, which are spells of one and two.
    assert (rest["frames"], rest["now"], late["frames"], late["now"]) == (5, 80, 8, 128)
    assert rest["date"] == "2030-06-21T18:00:00.000Z"
    assert (rest["random"], rest["uuid"]) == (late["random"], late["uuid"])

    whole, no_text, no_hud = (pixels(out / f"rest{kind}.png") for kind in ("", ".notext", ".nohud"))
    assert whole.shape == (96, 128, 3)
    assert whole[:40, :80, 0].max() == 255, "the white text shows"
    assert (no_text[:40, :80] == (0, 0, 255)).all()
    assert (no_hud == (0, 128, 0)).all()
    assert (pixels(out / "_._late.nohud.png") == (128, 0, 0)).all()

    done = capture_script("window.lookmeter = { source }; fetch('lost.png');", "--seed", "2", "--hud", "#map",
                          "--allow-errors")
    assert done.returncode == 0 and "warning: /lost.png did not load" in done.stderr
    assert seen_in(out / "page.json")["random"] != rest["random"]
    assert pixels(out / "page.nohud.png")[[19, 35], 39].tolist() == [[0, 0, 255], [128, 0, 0]]


@pytest.mark.parametrize("script, flags, cause", [
    ("", ["--phase", "end", "--timeout", "3"], "did not set window.lookmeter within 3 s"),
    ("window.lookmeter = { source, phases: ['end'] };", [], "one for each name in `phases`"),
    ("window.lookmeter = { source, phases: { end() {} } };", ["--phase", "edn"], "it has: end"),
    ("window.lookmeter = { source, phases: { a() {}, b() { throw Error('\\x1b[2J') } } };", [], r"Error: \x1b[2J"),
    ("window.lookmeter = { source }; new THREE.TextureLoader().load('lost.png');", [], "/lost.png did not load"),
    ("window.lookmeter = { source }; setTimeout(() => missing(), 50);", [], "missing is not defined"),
    ("window.lookmeter = { source }; renderer.setAnimationLoop(null);", [], "has not drawn a frame"),
])
def test_a_fault_of_the_page_is_named_and_nothing_is_written(capture_script, tmp_path, script, flags, cause):
    done = capture_script(script, *flags)
    assert done.returncode == 2 and cause in done.stderr and "hint: " in done.stderr, done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("arguments, status, cause", [
    (["nowhere"], 2, "there is no such file"),
    (["examples/r3f", "--size", "640"], 2, "such as 1280x720"),
    (["examples/r3f", "--time", "1,5"], 2, "--time"),
    (["examples/r3f", "--date", "2030-06-21T18:00"], 2, "--date"),
    (["examples/r3f", "--phases", "day"], 2, "--phases"),
    (["examples/r3f", "--browser", "nowhere"], 3, "did not start"),
])
def test_bad_usage(arguments, status, cause):
    done = capture(ROOT / arguments[0], *arguments[1:])
    assert done.returncode == status and cause in done.stderr, done.stderr


def test_a_temporary_folder_that_is_too_long_for_chromium_is_named(tmp_path):
    write_page(tmp_path, "")
    (long := tmp_path / ("x" * 63)).mkdir()
    done = capture(tmp_path, "-o", tmp_path / "out", TMPDIR=str(long))
    assert done.returncode == 3 and "set TMPDIR to a shorter path" in done.stderr, done.stderr
