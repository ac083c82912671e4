"""A skill library (.skl) or a template (.gct) as entries for a house list."""

from dataclasses import dataclass
from pathlib import PureWindowsPath

from msgspec.structs import replace

from exchange.gcs.contents import Located, is_character, report_left_out, sort_rows
from exchange.gcs.document import opened
from exchange.gcs.skills import Report, RowError, SkillBook, checked_name, free_key, row_name
from exchange.gcs.techniques import TechniqueReader
from rules.core.catalogue import Catalogue, Entry, references
from rules.core.errors import RulesError
from rules.core.names import folded
from rules.gurps.content import MAX_LISTED, Style, Technique


@dataclass(frozen=True, slots=True)
class GcsList:
    entries: list[Entry]
    warnings: list[str]
    not_understood: list[tuple[str, str]]  # (where, why)


def read_list(document: object, filename: str, catalogue: Catalogue) -> GcsList:
    """A template is a style, named after its file."""
    file, report, book = opened(document), Report(), SkillBook(catalogue)
    skill_rows, technique_rows = sort_rows(file, book, report)
    techniques, _ = TechniqueReader(catalogue, book, report).read(technique_rows)
    entries: list[Entry] = [*techniques]
    template = "rows" not in file and not is_character(file)
    if template:
        entries.append(_style(filename, _style_skills(skill_rows, book, report), techniques, catalogue))
    used = {key for entry in entries for key in references(entry)}
    skills = book.entries(used, report)
    if not template:
        added = {folded(skill.name) for skill in skills}
        names = (row_name(row) for _, row in skill_rows)
        spare = [name for name in names if folded(name) not in added and not catalogue.named("skill", name)]
        report.about(spare, "These skills were left out, as no technique needs them")
    report_left_out(file, report)
    return GcsList([*skills, *entries], report.warnings, report.not_understood)


def _style_skills(rows: list[Located], book: SkillBook, report: Report) -> list[str]:
    keys = []
    for where, row in rows:
        try:
            keys.append(book.need(row_name(row))[0].key)
        except RowError as error:
            report.not_understood.append((where, str(error)))
    return list(dict.fromkeys(keys))


def _style(filename: str, skills: list[str], techniques: list[Technique], catalogue: Catalogue) -> Style:
    # This kind of path splits at either slash, whatever the machine.
    name = " ".join(PureWindowsPath(filename).name.split())
    try:
        name = checked_name(name[:-4].strip() if name.lower().endswith((".gct", ".gcs", ".skl")) else name)
    except RowError as error:
        raise RulesError(f"A template's file name is its style's name, so rename the file. {error}") from None
    if max(len(skills), len(techniques)) > MAX_LISTED:
        raise RulesError(f"A style lists at most {MAX_LISTED} skills and {MAX_LISTED} techniques.")
    listed = catalogue.named("style", name)
    style = (
        catalogue.get(Style, listed[0].key) if listed else Style(key=free_key(catalogue, "style", name, ()), name=name)
    )
    return replace(style, skills=tuple(skills), techniques=tuple(technique.key for technique in techniques))
