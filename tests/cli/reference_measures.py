"""The definitions in docs/measures.md, written the slow and plain way, on rows of [r, g, b]."""
import math
from fractions import Fraction

import numpy as np
import pytest

WEIGHTS = np.array([2126, 7152, 722])


def area(pixels, warm_threshold=60):
    flat = pixels.reshape(-1, 3)
    r, g, b = flat.T
    lumas = np.sort(flat @ WEIGHTS) / 10000
    return {
        "meanLuma": lumas.mean(), "meanR": r.mean(), "meanG": g.mean(), "meanB": b.mean(),
        **{f"lumaP{p}": lumas[math.ceil(Fraction(p * len(lumas), 100)) - 1] for p in (5, 50, 95)},
        "warmCoverage": 100 * np.mean((r - b >= warm_threshold) & (g >= b) & (6 * (r - g) >= r - b)),
        "clippedCoverage": 100 * np.mean((flat == 255).sum(axis=1) >= 2),
        "whiteCoverage": 100 * np.mean((flat >= 250).all(axis=1)),
        "blackCoverage": 100 * np.mean((flat <= 5).all(axis=1)),
    }


def brightest(pixels):
    lumas = pixels @ WEIGHTS
    tied = [tuple(point) for point in np.argwhere(lumas == lumas.max()).tolist()]
    left, groups = set(tied), []
    for start in tied:
        if start not in left:
            continue
        left.remove(start)
        group = [start]
        for y, x in group:
            touching = left & {(y + dy, x + dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
            left -= touching
            group += touching
        groups.append(group)
    points = np.array(sorted(max(groups, key=len)))
    y, x = points[((len(points) * points - points.sum(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return x, y


def swatch(color):
    r, g, b = color
    return {"r": r, "g": g, "b": b, "rMinusB": r - b, "luma": color @ WEIGHTS / 10000}


def ring(pixels, center, radius):
    angles = 2 * np.pi * np.arange(64) / 64
    x = np.floor(center[0] + radius * np.cos(angles).round(12) + 0.5).astype(int)
    y = np.floor(center[1] + radius * np.sin(angles).round(12) + 0.5).astype(int)
    on = (x >= 0) & (y >= 0) & (x < pixels.shape[1]) & (y < pixels.shape[0])
    return swatch(pixels[y[on], x[on]].mean(axis=0)) if on.any() else None


def assert_values(actual, expected, label=""):
    if expected is None:
        assert actual is None, label
    else:
        assert {key: actual[key] for key in expected} == pytest.approx(expected, abs=1e-9), label


def assert_measures(shot, pixels):
    """That a shot of a report, made with no options, is of these pixels."""
    measures, center = shot["measures"], brightest(pixels)
    assert shot["size"] == [pixels.shape[1], pixels.shape[0]], shot["name"]
    assert_values(measures, area(pixels), shot["name"])
    assert_values(measures["ring10"], ring(pixels, center, 10), shot["name"])
    assert measures["ring10"] is None or measures["ring10"]["center"] == list(center), shot["name"]
