"""The native program beside the WebAssembly build, and pictures for both. As a plugin, it brings the fixtures of
tests/cli to this folder too."""
import os
import subprocess

import numpy as np
from conftest import lookmeter, pytest_configure, root, shared  # noqa: F401
from PIL import Image

NATIVE = os.environ["LOOKMETER_NATIVE"]
NODE = os.environ["LOOKMETER_NODE"]


def native(folder, *arguments, status=0):
    """It is named as the launcher names it, since reports give commands to paste."""
    done = subprocess.run(["lookmeter", *map(str, arguments)], executable=NATIVE, cwd=folder, capture_output=True,
                          text=True, timeout=300)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def speckled(seed, size=(101, 67), channels=3):
    """Ramps, noise, flat patches and clipped ones, at a size that no vector's width divides."""
    random = np.random.default_rng(seed)
    width, height = size
    pixels = np.linspace(random.integers(0, 256, channels), random.integers(0, 256, channels), width)
    pixels = pixels + random.normal(0, 12, (height, width, channels))
    for color in 0, 255, random.integers(0, 256, channels):
        x, y = random.integers(0, width - 20), random.integers(0, height - 20)
        pixels[y:y + 20, x:x + 20] = color
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
