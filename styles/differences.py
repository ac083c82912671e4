"""What a change does to the list and the options, in the words of the editors."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules.core.fields import Field
from rules.core.kinds import Column, Kind, Parts
from styles.edits import Edit, Outcome

BLANK = "none"


class Shift(NamedTuple):
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} \N{RIGHTWARDS ARROW} {self.after}"


class Difference(NamedTuple):
    name: str
    verb: str  # "Added", "Changed" or "Removed".
    shifts: list[Shift]

    @classmethod
    def stored(cls, row: Sequence[Any]) -> "Difference":
        return cls(row[0], row[1], [Shift(*shift) for shift in row[2]])

    def __str__(self) -> str:
        return ". ".join([f"{self.verb} {self.name}", *map(str, self.shifts)])


def shifts(before: Mapping[str, str], after: Mapping[str, str]) -> list[Shift]:
    """Between two sets of titled texts."""
    pairs = ((title, before.get(title) or BLANK, after.get(title) or BLANK) for title in {**before, **after})
    return [Shift(*pair) for pair in pairs if pair[1] != pair[2]]


def _titled(columns: Sequence[Column], cells: Mapping[str, str]) -> dict[str, str]:
    return {"Name" if column.field == "name" else column.title: cells[column.field] for column in columns}


def _part_shifts(parts: Parts, old: Sequence[dict[str, str]], new: Sequence[dict[str, str]]) -> Iterator[Shift]:
    before, after = ({row.get("key", at): row for at, row in enumerate(rows)} for rows in (old, new))
    first = parts.columns[0].field
    for key, row in {**before, **after}.items():
        if key in before and key in after:
            for shift in shifts(_titled(parts.columns, before[key]), _titled(parts.columns, row)):
                yield shift._replace(what=f"{row[first]}, {shift.what}")
        else:
            yield Shift(parts.noun.capitalize(), *((row[first], "removed") if key in before else (BLANK, row[first])))


def _difference(outcome: Outcome, kind: Kind, edit: Edit) -> Difference:
    before, after = edit
    name = (outcome.new if after else outcome.old).catalogue.title(edit.entry.key)
    if not (before and after):
        return Difference(name, "Added" if after else "Removed", [])
    (old, old_rows), (new, new_rows) = (
        kind.write(before, outcome.old.catalogue),
        kind.write(after, outcome.new.catalogue),
    )
    found = shifts(_titled(kind.columns, old), _titled(kind.columns, new))
    return Difference(name, "Changed", [*found, *(_part_shifts(kind.parts, old_rows, new_rows) if kind.parts else ())])


def answer_in_words(question: Field, answer: str) -> str:
    if question.kind == "toggle":
        return "Yes" if answer else "No"
    return dict(question.choices).get(answer, answer)


def differences(outcome: Outcome) -> list[Difference]:
    """Changes to what is there come before additions. The outcome must be sound."""
    options = [
        Shift(question.label, *(answer_in_words(question, answer) for answer in outcome.options[question.key]))
        for question in outcome.old.options.fields()
        if question.key in outcome.options
    ]
    edits = sorted(outcome.edits, key=lambda edit: edit.before is None)
    found = [_difference(outcome, outcome.old.kind_of(edit.entry.key), edit) for edit in edits]
    return [Difference("Campaign options", "Changed", options), *found] if options else found
