"""The game's fixed tables: Strength, sizes, the pile and the shrug-off."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

SIZES = ("small", "medium", "large")
SUBDUAL = 2  # The first points of any blunt attack.
PER_LEVEL = 5  # Percent of a shrug-off.
MAX_STRENGTH = 25
PRINTED_ROWS = 12


class Might(NamedTuple):
    to_hit: int
    damage: int
    bend_bars: int


# Each row holds up to the score, or the percentile, that is its key.
_BY_SCORE = {
    1: Might(-5, -4, 0),
    2: Might(-3, -2, 0),
    3: Might(-3, -1, 0),
    5: Might(-2, -1, 0),
    7: Might(-1, 0, 0),
    9: Might(0, 0, 1),
    11: Might(0, 0, 2),
    13: Might(0, 0, 4),
    15: Might(0, 0, 7),
    16: Might(0, 1, 10),
    17: Might(1, 1, 13),
    18: Might(1, 2, 16),
    19: Might(3, 7, 50),
    20: Might(3, 8, 60),
    21: Might(4, 9, 70),
    22: Might(4, 10, 80),
    23: Might(5, 11, 90),
    24: Might(6, 12, 95),
    25: Might(7, 14, 99),
}
_BY_PERCENTILE = {
    50: Might(1, 3, 20),
    75: Might(2, 3, 25),
    90: Might(2, 4, 30),
    99: Might(2, 5, 35),
    100: Might(3, 6, 40),
}
_AGAINST_SIZE_ONE = {"small": 60, "medium": 70, "large": 90}
_PILE_LIMITS = {"small": (6, 4, 2), "medium": (8, 6, 4), "large": (12, 8, 6)}


def might(score: int, percentile: int) -> Might:
    rows, key = (_BY_PERCENTILE, percentile) if score == 18 and percentile else (_BY_SCORE, score)
    return next(row for top, row in rows.items() if key <= top)


def base_chance(defender: str, total_size: int) -> int:
    return _AGAINST_SIZE_ONE[defender] - 10 * (total_size - 1)


def pile_limit(defender: str, grappler: str) -> int:
    return _PILE_LIMITS[defender][SIZES.index(grappler)]


def fits(defender: str, grapplers: Iterable[str]) -> bool:
    return sum(Fraction(1, pile_limit(defender, size)) for size in grapplers) <= 1


def signed(bonus: int) -> str:
    return f"{bonus:+d}"


def die_code(code: str, bonus: int) -> str:
    return f"{code}{bonus:+d}" if bonus else code
