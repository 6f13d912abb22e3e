"""Pictures as people save them: colour profiles, JPEG and WebP, and files that are broken or something else."""
import io
import struct
import zlib

import numpy as np
import png
import pytest
from PIL import Image, ImageCms, ImageOps

import reference_measures as reference
from reports import codes
from srgb import decode, encode

NOISE = np.random.default_rng(1).integers(0, 256, (24, 32, 4), dtype=np.uint8)
RGB = Image.fromarray(NOISE[..., :3])
# Linear Display P3 and Rec. 2020 to linear sRGB, from their chromaticities.
FROM_P3 = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])
FROM_2020 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]])


def saved(image, file_format, **options):
    out = io.BytesIO()
    image.save(out, file_format, **options)
    return out.getvalue()


def png_of(colors, *chunks, depth=8):
    """One row of grey, grey and alpha, RGB or RGBA pixels, with more chunks after the header."""
    planes, plain, out = len(colors[0]), io.BytesIO(), io.BytesIO()
    png.Writer(len(colors), 1, greyscale=planes < 3, alpha=planes % 2 == 0, bitdepth=depth).write(
        plain, [np.ravel(colors).tolist()])
    header, *rest = png.Reader(bytes=plain.getvalue()).chunks()
    png.write_chunks(out, [header, *chunks, *rest])
    return out.getvalue()


def icc_profile(grey, curve):
    """An ICC version 2 display profile with sRGB's primaries, as rounded in the common HP profile."""
    def xyz(*values):
        return b"XYZ " + struct.pack(">4x3i", *(round(value * 65536) for value in values))

    table = np.rint(65535 * curve(np.linspace(0, 255, 1024))).astype(">u2").tobytes()
    tone, white = b"curv" + struct.pack(">4xI", 1024) + table, xyz(0.9642, 1, 0.8249)
    tags = {b"wtpt": white, b"kTRC": tone} if grey else {
        b"wtpt": white, b"rXYZ": xyz(0.43607, 0.22249, 0.01392), b"gXYZ": xyz(0.38515, 0.71687, 0.09708),
        b"bXYZ": xyz(0.14307, 0.06061, 0.71410), b"rTRC": tone, b"gTRC": tone, b"bTRC": tone}
    index, size = b"", 132 + 12 * len(tags)
    for name, data in tags.items():
        index += struct.pack(">4sII", name, size, len(data))
        size += len(data)
    header = struct.pack(">I4xI4s4s4s12x4s28x12s48xI", size, 0x02100000, b"mntr", b"GRAY" if grey else b"RGB ",
                         b"XYZ ", b"acsp", white[8:], len(tags))
    return header + index + b"".join(tags.values())


def linear_profile(grey=False):
    return icc_profile(grey, lambda levels: levels / 255)


def iccp(profile):
    return b"iCCP", b"test\0\0" + zlib.compress(profile)


def gama(gamma):
    return b"gAMA", struct.pack(">I", round(100000 / gamma))


def shot_of(lookmeter, content, *arguments):
    return lookmeter.report("measure", lookmeter.write("picture", content), *arguments)["shots"][0]


def first_row(lookmeter, content, count, *arguments):
    places = [word for x in range(count) for word in ("--pixel", f"{x},0")]
    pixels = shot_of(lookmeter, content, *places, *arguments)["measures"]["pixels"]
    return np.array([[pixel[channel] for channel in "rgb"] for pixel in pixels])


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("planes", [1, 2, 3, 4])
def test_a_profile_is_applied_at_full_depth_and_before_alpha(lookmeter, planes, depth):
    top = 2 ** depth - 1
    colors = np.rint(top * np.random.default_rng(2).random((40, planes)) ** 3).astype(int)
    expected = encode(colors[:, [0, 0, 0] if planes < 3 else [0, 1, 2]] / top)
    if planes % 2 == 0:
        colors[:, -1] = top * 3 // 5
        expected *= 0.6
    found = first_row(lookmeter, png_of(colors, iccp(linear_profile(planes < 3)), depth=depth), 40)
    assert np.abs(found - expected).max() <= 1


@pytest.mark.parametrize("file_format, mode", [("JPEG", "RGB"), ("JPEG", "L"), ("WEBP", "RGB"), ("PNG", "P")])
def test_every_format_carries_a_profile(lookmeter, file_format, mode):
    image = Image.new("RGB", (8, 8), (51, 51, 51)).convert(mode)
    content = saved(image, file_format, icc_profile=linear_profile(mode == "L"), lossless=True, quality=100)
    assert first_row(lookmeter, content, 1).tolist() == [[124] * 3]  # 0.2 in linear light is 123.55
    assert first_row(lookmeter, content, 1, "--raw").tolist() == [[51] * 3]


@pytest.mark.parametrize("profile", [icc_profile(False, decode),
                                     ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()],
                         ids=["version 2", "version 4"])
def test_an_srgb_profile_changes_nothing(lookmeter, profile):
    shot = shot_of(lookmeter, saved(RGB, "PNG", icc_profile=profile))
    reference.assert_measures(shot, NOISE[..., :3].astype(int))
    assert codes(shot) == []


@pytest.mark.parametrize("primaries, matrix", [(1, np.eye(3)), (12, FROM_P3), (9, FROM_2020)])
def test_cicp_outranks_a_profile(lookmeter, primaries, matrix):
    colors = NOISE[0, :, :3]
    content = png_of(colors, (b"cICP", bytes([primaries, 13, 0, 1])), iccp(linear_profile()))
    assert np.abs(first_row(lookmeter, content, 32) - encode(decode(colors) @ matrix.T)).max() <= 1


def test_a_profile_outranks_the_older_chunks(lookmeter):
    content = png_of([[51] * 3], gama(1.8), (b"sRGB", b"\0"), iccp(linear_profile()))
    assert first_row(lookmeter, content, 1).tolist() == [[124] * 3]


def test_hdr_is_measured_only_raw(lookmeter):
    content = png_of([[128] * 3], (b"cICP", bytes([9, 16, 0, 1])))
    assert "--raw" in lookmeter.run("measure", lookmeter.write("hdr.png", content), status=2).stderr
    assert first_row(lookmeter, content, 1, "--raw").tolist() == [[128] * 3]


@pytest.mark.parametrize("chunks, expected", [
    ([gama(1)], ["ignored-gamma"]),
    ([gama(1.8)], ["ignored-gamma"]),
    ([(b"gAMA", bytes(4))], ["ignored-gamma"]),
    ([gama(2.2), (b"cHRM", bytes(32))], ["ignored-gamma"]),
    ([gama(2.2)], []),
    ([gama(1), (b"sRGB", b"\0")], []),
    ([(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000))], []),
    ([(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000))], ["ignored-profile"]),
    ([(b"cICP", bytes([1, 13, 0, 0]))], ["ignored-profile"]),
    ([iccp(linear_profile().replace(b"rTRC", b"none"))], ["ignored-profile"]),
    ([iccp(linear_profile()[:500])], ["ignored-profile"]),
    ([(b"iCCP", b"test\0\0not zlib")], ["damaged-image"]),
    ([iccp(linear_profile(grey=True))], ["ignored-profile"]),
    ([(b"tRNS", b"\0")], ["damaged-image"]),
    ([(b"acTL", struct.pack(">II", 3, 0))], ["animated-image"]),
    ([(b"zTXt", b"Comment\0\0not zlib"), (b"iDOT", bytes(28))], []),
])
def test_what_is_ignored_is_warned_of(lookmeter, chunks, expected):
    shot = shot_of(lookmeter, png_of([[128] * 3, [0] * 3], *chunks))
    assert shot["measures"]["meanLuma"] == 64
    assert codes(shot) == expected


@pytest.mark.parametrize("content", [
    saved(RGB, "JPEG"), saved(RGB, "JPEG", progressive=True, subsampling=0), saved(RGB.convert("L"), "JPEG"),
    saved(RGB, "WEBP"), saved(Image.fromarray(NOISE), "WEBP", lossless=True), saved(RGB, "PNG") + b"\r\n",
], ids=["baseline", "progressive", "grey", "lossy webp", "webp with alpha", "png with a tail"])
def test_formats_measure_as_pillow_reads_them(lookmeter, content):
    rgba = np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"), dtype=int)
    reference.assert_measures(shot_of(lookmeter, content), np.rint(rgba[..., :3] * rgba[..., 3:] / 255).astype(int))


@pytest.mark.parametrize("orientation", range(10))
def test_a_jpeg_is_turned_upright(lookmeter, orientation):
    order, mark = (">", b"MM") if orientation % 2 else ("<", b"II")
    width_entry, orientation_entry = (0x100, 3, 1, 32), (0x112, 3, 1, orientation)
    tiff = mark + struct.pack(order + "HIH" + "HHIH2x" * 2 + "I", 42, 8, 2, *width_entry, *orientation_entry, 0)
    content = saved(RGB, "JPEG", exif=b"Exif\0\0" + tiff)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    reference.assert_measures(shot_of(lookmeter, content), np.asarray(upright, dtype=int))


def exif(orientation):
    return b"eXIf", b"MM" + struct.pack(">HIHHHIH2xI", 42, 8, 1, 0x112, 3, 1, orientation, 0)


@pytest.mark.parametrize("orientation", range(10))
def test_a_png_is_turned_upright(lookmeter, orientation):
    content = saved(RGB, "PNG", exif=b"Exif\0\0" + exif(orientation)[1])
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    reference.assert_measures(shot_of(lookmeter, content), np.asarray(upright, dtype=int))


def chrm(*values):
    return b"cHRM", struct.pack(">8I", *values)


def cicp(primaries, transfer):
    return b"cICP", bytes([primaries, transfer, 0, 1])


SRGB_PRIMARIES = chrm(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
ADOBE_PRIMARIES = chrm(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)


@pytest.mark.parametrize("chunks, grey, orange", [
    ([cicp(9, 1)], 7, [235, 96, 22]),
    ([(b"sRGB", b"\0"), cicp(9, 1)], 7, [235, 96, 22]),
    ([cicp(1, 5)], 3, [189, 98, 36]),
    ([cicp(1, 7)], 38, [206, 134, 77]),
    ([cicp(1, 17)], 5, [200, 109, 44]),
    ([cicp(4, 13)], 20, [228, 114, 43]),
    ([cicp(11, 13)], 20, [209, 115, 43]),
    ([cicp(2, 2), gama(2.2), SRGB_PRIMARIES], 12, [201, 121, 57]),
    ([gama(2.2), SRGB_PRIMARIES], 12, [201, 121, 57]),
    ([gama(2.2), ADOBE_PRIMARIES], 12, [224, 121, 53]),
    ([gama(2.2)], 20, [200, 120, 60]),
    ([gama(2.2), gama(1.8), SRGB_PRIMARIES], 12, [201, 121, 57]),
    ([gama(1), ADOBE_PRIMARIES, (b"sRGB", b"\0")], 20, [200, 120, 60]),
    ([iccp(linear_profile()[:500]), gama(2.2), SRGB_PRIMARIES], 12, [201, 121, 57]),
    ([iccp(linear_profile(grey=True)), gama(2.2), SRGB_PRIMARIES], 20, [200, 120, 60]),
])
def test_colour_chunks_give_what_chromium_156_shows(lookmeter, chunks, grey, orange):
    found = first_row(lookmeter, png_of([[20] * 3, [200, 120, 60]], *chunks), 2)
    assert np.abs(found - [[grey] * 3, orange]).max() <= 1


def png_claiming(width, height):
    out = io.BytesIO()
    png.write_chunks(out, [(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)),
                           (b"IDAT", zlib.compress(bytes(4))), (b"IEND", b"")])
    return out.getvalue()


def jpeg_claiming(width, height):
    return saved(RGB, "JPEG").replace(struct.pack(">BHH", 8, 24, 32), struct.pack(">BHH", 8, height, width), 1)


def jpeg_with_scans(count):
    content = saved(RGB, "JPEG", progressive=True)
    start = content.index(b"\xff\xda")
    scan = bytearray(content[start:content.index(b"\xff\xc4", start)])
    scan[13] = 0  # A scan that leaves no bits to refine may be repeated.
    return content[:start] + count * bytes(scan) + b"\xff\xd9"


REFUSED = [
    (b"", "empty"),
    (b"hello", "not a PNG, JPEG or WebP"),
    (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "git lfs pull"),
    (saved(RGB, "GIF"), "GIF"),
    (b"\0\0\0\x1cftypavif", "AVIF"),
    (b"\xabKTX 20\xbb\r\n\x1a\n", "KTX2"),
    (b'{"lookmeter": 1}', "lookmeter render"),
    (saved(RGB, "PNG")[:-100], "truncated"),
    (saved(RGB, "JPEG")[:-100], "truncated"),
    (saved(RGB, "JPEG")[:100], "truncated"),
    (saved(RGB, "JPEG", progressive=True)[:-100], "truncated"),
    (saved(RGB, "WEBP")[:-100], "truncated"),
    (saved(RGB, "WEBP", lossless=True)[:-100], "truncated"),
    (saved(RGB, "JPEG")[:-100] + b"\xff\xd9", "damaged"),
    (png_claiming(1, 2), "damaged"),
    (png_of([[0] * 3], (b"cICP", bytes([9, 1, 1, 1]))), "matrix 1"),
    (saved(RGB, "PNG").replace(b"\r\n", b"\n"), ".gitattributes"),
    (saved(RGB.convert("CMYK"), "JPEG"), "CMYK"),
    (saved(RGB, "WEBP", save_all=True, append_images=[ImageOps.invert(RGB)]), "animated"),
    (png_claiming(16385, 1), "16384"),
    (png_claiming(9000, 9000), "9000x9000"),
    (png_claiming(2 ** 31 - 1, 2 ** 31 - 1), "limit"),
    (jpeg_claiming(60000, 60000), "60000x60000"),
    (jpeg_with_scans(101), "100 progressive scans"),
]


@pytest.mark.parametrize("content, cause", REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_file_that_cannot_be_measured_says_why(lookmeter, content, cause):
    lookmeter.write("shot.png", content)
    stderr = lookmeter.run("measure", "shot.png", status=2).stderr
    assert "shot.png" in stderr and cause in stderr
