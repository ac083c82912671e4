"""Target numbers. They stand apart from success tests because sheets need them, and icepool is slow to import."""

LOWEST_TARGET = 2


def floored(target: int) -> int:
    return max(LOWEST_TARGET, target)
