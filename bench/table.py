"""Rounds of figures as a Markdown table."""
import statistics

from .process import BenchError
from .rows import Round, Row

HEAD = "| Work | lookmeter | Against | Its figure | Ratio (range) | Target | Met |\n" + "| --- " * 7 + "|"


def amount(value: float, unit: str) -> str:
    if unit == "s":
        return f"{1000 * value:.0f} ms" if value < 1 else f"{value:.2f} s"
    return f"{value:.0f} MB" if unit == "MB" else f"{value:.2f} {unit}"


def line(row: Row, rounds: list[Round]) -> str:
    """Each ratio is of two figures from one round, so that a slow spell of the machine falls on both."""
    pairs = [row.figures(ran) for ran in rounds]
    if any(ours <= 0 or theirs <= 0 for ours, theirs in pairs):
        raise BenchError(f"{row.work}: noise has swamped a figure. Use a quieter machine, or more --frames")
    ratios = [theirs / ours if row.target.is_speed_up else ours / theirs for ours, theirs in pairs]
    digits = 3 if row.unit == "levels" else 2
    ratio = f"{statistics.median(ratios):.{digits}f}×"
    if len(ratios) > 1:
        ratio += f" ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"
    met = sum(row.target.low <= each <= row.target.high for each in ratios)
    verdict = "yes" if met == len(ratios) else f"in {met} of {len(ratios)}" if met else "no"
    ours, theirs = (amount(statistics.median(side), row.unit) for side in zip(*pairs))
    judged = f"{row.target} | {verdict}" if row.target.is_set else "none: times as fast | "
    return f"| {row.work} | {ours} | {row.against} | {theirs} | {ratio} | {judged} |"
