"""The random scenes whose render differs from Chromium's, each with its cause."""
import pytest
from canvas import PixelsDiffer

TEXEL_EDGE = "rows of a nearest-filtered background have their centres on the edge between two texels"
SHADOW_ACNE = "the pattern of shadow acne differs"

# By release of three.js, then by seed.
CAUSES = {
    160: {37: SHADOW_ACNE},
    185: dict.fromkeys([162, 246], TEXEL_EDGE),
}


def marks_for(revision, seed):
    """The test fails if a listed scene starts to match, or if it fails for any reason other than its pixels."""
    cause = CAUSES.get(revision, {}).get(seed)
    return [pytest.mark.xfail(reason=cause, raises=PixelsDiffer, strict=True)] if cause else []
