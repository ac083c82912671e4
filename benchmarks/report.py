"""Figures beside their limits, as Markdown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    value: float
    limit: float
    form: str = "{:.1f}"

    @property
    def missed(self) -> bool:
        return self.value > self.limit

    def __str__(self) -> str:
        text = self.form.format(self.value)
        return f"**{text}, over {self.form.format(self.limit)}**" if self.missed else text


Cell = str | Figure


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def table(self, title: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
        rows = list(rows)
        self.missed += sum(isinstance(cell, Figure) and cell.missed for row in rows for cell in row)
        texts = [[str(cell) for cell in row] for row in (columns, *rows)]
        widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
        texts.insert(1, ["-" * width for width in widths])
        lines = (" | ".join(map(str.ljust, row, widths)) for row in texts)
        self.say(f"### {title}\n\n" + "\n".join(f"| {line} |" for line in lines))

    def say(self, paragraph: str) -> None:
        print(paragraph, end="\n\n", flush=True)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"
