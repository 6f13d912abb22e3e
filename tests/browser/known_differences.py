"""The random scenes whose render differs from Chromium's, each with its cause."""
import pytest
from canvas import PixelsDiffer

WIREFRAME_BUMP = "a bump map on a wireframe: a line has no area to take a slope over, so its normal is rounding error"
MISSING_ATTRIBUTE = "a material reads an attribute that its geometry lacks: 0 here, an earlier draw's value in three.js"
TEXEL_EDGE = "rows of a nearest-filtered background have their centres on the edge between two texels"
NO_NORMALS_BUMP = "a bump map on a mesh with no normals"
SHADOW_ACNE = "the pattern of shadow acne differs"

# By release of three.js, then by seed.
CAUSES = {
    160: {37: SHADOW_ACNE},
    170: {11: NO_NORMALS_BUMP},
    180: {11: NO_NORMALS_BUMP},
    185: {
        **dict.fromkeys([125, 189, 281, 291], WIREFRAME_BUMP),
        **dict.fromkeys([82, 280], MISSING_ATTRIBUTE),
        **dict.fromkeys([162, 246], TEXEL_EDGE),
    },
}


def marks_for(revision, seed):
    """The test fails if a listed scene starts to match, or if it fails for any reason other than its pixels."""
    cause = CAUSES.get(revision, {}).get(seed)
    return [pytest.mark.xfail(reason=cause, raises=PixelsDiffer, strict=True)] if cause else []
