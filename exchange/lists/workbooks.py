"""Workbooks (.xlsx), as grids of text."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, cast

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles import Font
from openpyxl.utils.cell import range_boundaries

from exchange.decoding import MAX_COLUMNS, MAX_LINES, MAX_ROWS, MAX_UNPACKED_BYTES, MAX_VALUES, MEGABYTE
from exchange.lists.cells import MarkedText, Spanned, guarded, is_date, unguarded
from exchange.lists.grids import Grid, filled, letters
from rules.core.errors import RulesError

Bounds = tuple[int, int, int, int]
MAX_MEMBERS = 1000
UNCALCULATED = "#FORMULA!"
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})["']""")
_BLANK_ROWS = re.compile(rb"(?:<row [^<>]*+(?:(?<=/)>|>(?:<c [^<>]*+(?:(?<=/)>|></c>))*+</row>)){1,1000}+")
_UNNUMBERED_ROW = re.compile(rb"<row(?:>| (?!r=))")  # Its number depends on the rows before it.


def read_workbook(data: bytes) -> list[Grid]:
    try:
        _check_archive(data)
        data = _without_blank_rows(data)
        with warnings.catch_warnings(action="ignore"):  # Of formatting that openpyxl skips.
            grids = _grids(data, results=False)
            if not any(UNCALCULATED in cells for grid in grids for _, cells in grid.rows):
                return grids
            return list(map(_with_results, grids, _grids(data, results=True)))
    except RulesError:
        raise
    except Exception:  # A damaged workbook can fail in any of zipfile's, the XML parser's and openpyxl's ways.
        raise RulesError("This workbook is damaged. Open it, save it again as .xlsx or CSV, and bring that.") from None


def _check_archive(data: bytes) -> None:
    """Refuses what is too large or no workbook. zipfile never unpacks more than a member's declared size."""
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise RulesError(f"This archive holds more than {MAX_MEMBERS:,} files, so it is no ordinary workbook.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RulesError(f"This workbook is too large: the limit is {MAX_UNPACKED_BYTES // MEGABYTE} MB unpacked.")
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in archive.namelist()):
            raise RulesError("This is not an .xlsx workbook. Save a table as .xlsx or CSV, or paste the text.")


def _without_blank_rows(data: bytes) -> bytes:
    """Formatting a whole column stores a million empty rows, which openpyxl would take many seconds to pass over."""
    lighter = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if all(member.file_size < MEGABYTE for member in archive.infolist()):
            return data
        with zipfile.ZipFile(lighter, "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                content = archive.read(name)
                numbered = name.startswith("xl/worksheets/") and not _UNNUMBERED_ROW.search(content)
                copy.writestr(name, _BLANK_ROWS.sub(b"", content) if numbered else content)
    return lighter.getvalue()


def _grids(data: bytes, results: bool) -> list[Grid]:
    grids, count = [], 0
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                grids.append(Grid(sheet.title, [], hidden=True))
                continue
            rows = _unmerged(list(filled(_rows(sheet))), sheet)
            count += len(rows)
            if count > MAX_ROWS:
                raise RulesError(f"This workbook is too long: the limit is {MAX_ROWS:,} rows.")
            grids.append(Grid(sheet.title, rows))
    return grids


def _unmerged(rows: list[tuple[int, list[str]]], sheet: Any) -> list[tuple[int, list[str]]]:
    """The rows, with a merged cell's text in every place that it covers. Empty rows stay out."""
    with sheet._get_source() as source:  # In read-only mode openpyxl does not tell of merged cells.
        ranges = _MERGED.findall(source.read())
    numbers, covered = [number for number, _ in rows], 0
    for first, top, last, bottom in (cast(Bounds, range_boundaries(each.decode())) for each in ranges):
        block = rows[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        if not block or block[0][0] != top or len(block[0][1]) < first or not (text := block[0][1][first - 1]):
            continue
        last = min(last, MAX_COLUMNS)
        if (covered := covered + len(block) * (last - first + 1)) > MAX_VALUES:
            raise RulesError(f"This workbook merges too many cells: the limit is {MAX_VALUES:,}.")
        for _, cells in block:
            cells += [""] * (last - len(cells))
            cells[first - 1 : last] = [text, *[Spanned(text)] * (last - first)]
    return rows


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    gap = None
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS + 1), 1):
        if number > MAX_LINES:
            raise RulesError(f"This workbook is too long: the limit is {MAX_ROWS:,} rows.")
        if row is gap:  # One object stands for every row that the file leaves out.
            continue
        stored = [(at, cell) for at, cell in enumerate(row) if cell is not EMPTY_CELL]
        last = max((at for at, cell in stored if cell.value is not None or cell.data_type == "str"), default=-1)
        if last < 0:
            gap = row
        yield number, [_text(cell) for cell in row[: last + 1]]


def _text(cell: Any) -> str:
    value = cell.value
    if cell.data_type == "f":
        return UNCALCULATED
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in (cell.number_format or "") else f"{value:.12g}"
    if value is None:
        # A formula's result may be the empty text, which is not the same as having none.
        return "\N{ZERO WIDTH SPACE}" if cell.data_type == "str" else ""
    text = str(value).replace("_x000D_", "").replace("\r\n", "\n")
    # An exported CSV that was saved as a workbook still has its apostrophes.
    return MarkedText(text) if is_date(text) else unguarded(text) if text[:1] == "'" else text


def _with_results(formulas: Grid, results: Grid) -> Grid:
    known = {(number, at): cell for number, cells in results.rows for at, cell in enumerate(cells) if cell}
    rows = [
        (number, [_visible(known.get((number, at), cell)) for at, cell in enumerate(cells)])
        for number, cells in formulas.rows
    ]
    return formulas._replace(rows=rows)


def _visible(cell: str) -> str:
    return "" if cell == "\N{ZERO WIDTH SPACE}" else cell


def write_workbook(tables: Iterable[tuple[str, list[list[str]]]]) -> bytes:
    """A sheet for each table, formatted as text so that nothing runs as a formula and no ladder turns into a date."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, table in tables:
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, row in enumerate(table, 1):
            for at, text in enumerate(row, 1):
                if text:
                    cell = sheet.cell(
                        number, at, ILLEGAL_CHARACTERS_RE.sub(" ", guarded(text) if text[0] == "'" else text)
                    )
                    cell.data_type, cell.number_format = "s", "@"
        for at, column in enumerate(zip(*table, strict=True)):
            sheet.cell(1, at + 1).font = Font(bold=True)
            sheet.column_dimensions[letters(at)].number_format = "@"
            sheet.column_dimensions[letters(at)].width = min(50, max(map(len, column)) + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
