"""The club's story, on small frames of its darkest, its default and its brightest look."""
import pytest

SMALL = ["--size", "128x72", "--samples", 1]


def club(lookmeter, root, command, looks, *arguments):
    return lookmeter.report(command, root / "scenes/club.json", "--looks", root / "scenes" / looks, *SMALL, *arguments)


def codes(report):
    return {warning["code"] for part in [report, *report["shots"]] for warning in part["warnings"]}


def test_from_the_booth_the_stale_looks_spread_wider(lookmeter, root):
    stale, resolved = (club(lookmeter, root, "compare", looks, "--look", "default,ultraviolet,golden-hour")
                       for looks in ("club.stale.looks.json", "club.looks.json"))
    (_, stale_dark, stale_bright), (_, dark, bright) = (
        [shot["ratio"] for shot in report["shots"]] for report in (stale, resolved))
    assert stale_dark < dark < 1 < bright < stale_bright
    assert stale_bright / stale_dark > 1.5 * bright / dark
    assert not {"camera-blocked", "looks-indistinct"} & (codes(stale) | codes(resolved))


def test_from_the_crowd_the_camera_is_blamed(lookmeter, root):
    report = club(lookmeter, root, "compare", "club.looks.json", "--look", "default,ultraviolet", "--camera", "wide")
    for shot in report["shots"]:
        [warning] = [warning for warning in shot["warnings"] if warning["code"] == "camera-blocked"]
        assert warning["objects"][0] == "crowd-near" and shot["frames"] == 32


def test_stale_ultraviolet_comes_apart_into_its_causes(lookmeter, root):
    report = club(lookmeter, root, "explain", "club.stale.looks.json", "--look", "ultraviolet",
                  "--against", "look=default")
    assert sum(factor["effect"] for factor in report["factors"]) == pytest.approx(report["to"] - report["from"])
    groups = {group["name"]: group for group in report["groups"]}
    for name in ("levels", "grade", "sequence", "tint"):
        assert abs(groups[name]["effect"]) > 2 * groups[name]["error"] > 0
    # Each of these turns light down, and the video wall is turned up.
    effects = {factor["name"]: factor["effect"] for factor in report["factors"]}
    assert max(effects[name] for name in ("grade.gamma", "sequence.type", "sequence.depth", "tint", "levels.pole")) < 0
    assert effects["levels.video"] > 0
