"""A terminal sees that a run is alive, even while one shot never ends."""
import os
import pty
import select
import subprocess

import pytest
from conftest import PROGRAM
from gate_support import suite


@pytest.mark.parametrize("command, words", [
    ("check suite.json", "] 0 of 1 shots, "), ("diff pipe pipe", "] 0 of 2 pictures, "),
    ("init scene.json", "Measuring the files for the suite, ")])
def test_a_slow_step_shows_the_time_so_far(lookmeter, command, words):
    os.mkfifo(lookmeter.folder / "pipe")
    shader = """uniform float turns; void main() {
        float x = gl_FragCoord.x; for (float i = 0.0; i < turns; i++) x = sin(x + i); gl_FragColor = vec4(x); }"""
    lookmeter.scene(size=[2000, 2000], cameras={"flat": {"type": "orthographic"}}, objects=[{
        "type": "mesh", "geometry": {"type": "plane", "width": 2, "height": 2},
        "material": {"uniforms": {"turns": 1e9}, "fragmentShader": shader}}])
    suite(lookmeter, {"slow": {"scene": "scene.json"}})
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen([PROGRAM, *command.split()], cwd=lookmeter.folder, stderr=theirs,
                          env={**os.environ, "TERM": "xterm"}) as process:
        while b"s so far" not in shown and select.select([ours], [], [], 60)[0]:
            shown += os.read(ours, 4096)
        process.terminate()
    os.close(ours)
    os.close(theirs)
    assert words in shown.decode() and b"s so far" in shown
