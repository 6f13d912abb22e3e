"""PNG's colour chunks and Exif orientation, in every combination, against Chromium's own decoder."""
import base64
import io
import itertools
import json
import os
import random
import re
import struct
import subprocess
import zlib

import numpy as np
import png
from canvas import PROGRAM
from conftest import QUIET_FLAGS
from PIL import ImageCms

SIDE = 4
PAGE = """<pre id="out"></pre><script type="module">
const shown = [];
for (const file of FILES) {
  const image = new Image();
  await new Promise((onload) => Object.assign(image, { onload, src: "data:image/png;base64," + file }));
  const context = document.createElement("canvas").getContext("2d");
  context.drawImage(image, 0, 0);
  shown.push([...context.getImageData(0, 0, image.width, image.height).data]);
}
document.getElementById("out").textContent = JSON.stringify(shown);
</script>"""


def numbers(name, *values):
    return name, struct.pack(f">{len(values)}I", *values)


def cicp(primaries, transfer, full_range=1):
    return b"cICP", bytes([primaries, transfer, 0, full_range])


def exif(orientation, kind=3):
    return b"eXIf", b"MM" + struct.pack(">HIHHHIH2xI", 42, 8, 1, 0x112, kind, 1, orientation, 0)


def combinations():
    """The profile is sRGB's with red and green swapped. A gamma far from 2.2 is left out: we ignore it, and warn."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"____").replace(b"gXYZ", b"rXYZ").replace(b"____", b"gXYZ")
    yield from itertools.product(
        [None, cicp(9, 1), cicp(2, 2), cicp(9, 1, 0)],
        [None, *((b"iCCP", b"test\0\0" + zlib.compress(data)) for data in (profile, profile[:200]))],
        [None, (b"sRGB", b"\0")],
        [None, *(numbers(b"gAMA", gamma) for gamma in (0, 43300, 45455, 47600))],
        [None, numbers(b"cHRM", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000),
         numbers(b"cHRM", 34570, 35850, 64000, 33000, 21000, 71000, 15000, 6000), numbers(b"cHRM", *[0] * 8)])
    hdr = (16, 18)
    yield from ([cicp(primaries, transfer)] for primaries in range(24) for transfer in range(20) if transfer not in hdr)
    yield from ([exif(orientation, kind)] for orientation in range(10) for kind in (3, 4))


def picture(dice, chunks):
    plain, out = io.BytesIO(), io.BytesIO()
    png.Writer(SIDE, SIDE, greyscale=False).write(plain, [dice.choices(range(256), k=3 * SIDE) for _ in range(SIDE)])
    header, *rest = png.Reader(bytes=plain.getvalue()).chunks()
    png.write_chunks(out, [header, *dice.sample(chunks, len(chunks)), *rest])
    return out.getvalue()


def shown_by_chromium(folder, files):
    page = folder / "page.html"
    page.write_text(PAGE.replace("FILES", json.dumps([base64.b64encode(file).decode() for file in files])))
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    dom = subprocess.check_output(
        ["chromium", "--headless", f"--user-data-dir={folder / 'profile'}", "--disable-gpu", "--disable-dev-shm-usage",
         *sandbox, *QUIET_FLAGS, "--virtual-time-budget=600000", "--dump-dom", page.as_uri()], text=True, timeout=300)
    return np.array(json.loads(re.search(r'id="out">(.*?)</pre>', dom)[1])).reshape(len(files), -1, 4)[..., :3]


def test_pictures_measure_as_chromium_shows_them(tmp_path):
    dice, cases = random.Random(1), [[chunk for chunk in chunks if chunk] for chunks in combinations()]
    files = [picture(dice, chunks) for chunks in cases]
    for index, file in enumerate(files):
        (tmp_path / f"{index}.png").write_bytes(file)
    places = [word for y in range(SIDE) for x in range(SIDE) for word in ("--pixel", f"{x},{y}")]
    report = subprocess.check_output([PROGRAM, "measure", *(f"{i}.png" for i in range(len(files))), *places, "--json"],
                                     cwd=tmp_path, stderr=subprocess.DEVNULL)
    ours = np.array([[[pixel[channel] for channel in "rgb"] for pixel in shot["measures"]["pixels"]]
                     for shot in json.loads(report)["shots"]])
    worst = np.abs(ours - shown_by_chromium(tmp_path, files)).max(axis=(1, 2))
    assert [(off, chunks) for off, chunks in zip(worst, cases) if off > 1] == []
