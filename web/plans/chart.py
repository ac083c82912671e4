"""The geometry of a small line chart. plans/parts/comparison.html draws it."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from typing import NamedTuple

from rules.core.explained import amount

LEFT, RIGHT, TOP, BOTTOM = 46, 308, 12, 174  # Within the template's viewBox.
MOST_GRID_LINES = 5

# Outlines round a point, each of its own size, so that lines which coincide can still be told apart.
MARKS = (
    "m-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0 -5 0",
    "m-4 -4h8v8h-8z",
    "m0 -6.5l6 10.5h-12z",
    "m0 -7l7 7l-7 7l-7 -7z",
)


class Tick(NamedTuple):
    at: str
    text: str


class Line(NamedTuple):
    points: str
    marks: str


class Chart(NamedTuple):
    title: str
    description: str
    lines: list[Line]
    across: list[Tick]
    up: list[Tick]


def _grid_step(highest: Decimal) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * MOST_GRID_LINES >= highest))


def chart(title: str, unit: str, ratings: Sequence[str], series: Sequence[tuple[str, Sequence[Decimal]]]) -> Chart:
    """`series` is (name, totals). A series stops short where its style goes no higher."""
    highest = max((total for _, totals in series for total in totals), default=Decimal()) or Decimal(1)
    step = _grid_step(highest)
    grid = range(0, int(highest.to_integral_value("ROUND_CEILING")) + step, step)

    def x(at: int) -> str:
        return f"{LEFT + 8 + (RIGHT - LEFT - 8) * at / max(1, len(ratings) - 1):.1f}"

    def y(total: Decimal | int) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * float(total) / grid[-1]:.1f}"

    lines = []
    for mark, (_, totals) in zip(MARKS, series, strict=False):
        points = [f"{x(at)},{y(total)}" for at, total in enumerate(totals)]
        lines.append(Line(" ".join(points), "".join(f"M{point}{mark}" for point in points)))
    ends = [
        f"{name} reaches {amount(totals[-1], unit)} at {ratings[len(totals) - 1]}." for name, totals in series if totals
    ]
    return Chart(
        title,
        " ".join(ends),
        lines,
        [Tick(x(at), rating.split()[-1]) for at, rating in enumerate(ratings)],
        [Tick(y(total), f"{total:,}") for total in grid],
    )
