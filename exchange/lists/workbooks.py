"""Workbooks (.xlsx), as grids of text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font

from exchange.decoding import MAX_COLUMNS, MAX_LINES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from exchange.lists.grids import Grid, filled, letters
from rules.core.errors import RulesError

MAX_MEMBERS = 1000
UNCALCULATED = "#FORMULA!"


def read_workbook(data: bytes) -> list[Grid]:
    try:
        _check_archive(data)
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
    """zipfile never unpacks more of a member than the size that it declares."""
    if data.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise RulesError(f"This archive holds more than {MAX_MEMBERS:,} files, so it is no ordinary workbook.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RulesError(f"This workbook is too large: the limit is {MAX_UNPACKED_BYTES // MEGABYTE} MB unpacked.")
        if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in archive.namelist()):
            raise RulesError("This is not an .xlsx workbook. Save a table as .xlsx or CSV, or paste the text.")


def _grids(data: bytes, results: bool) -> list[Grid]:
    grids, count = [], 0
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)) as book:
        for sheet in book.worksheets:
            rows = list(filled(_rows(sheet)))
            count += len(rows)
            if count > MAX_ROWS:
                raise RulesError(f"This workbook is too long: the limit is {MAX_ROWS:,} rows.")
            grids.append(Grid(sheet.title, rows))
    return grids


def _rows(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    gap = None
    for number, row in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS + 1), 1):
        if number > MAX_LINES:
            raise RulesError(f"This workbook is too long: the limit is {MAX_ROWS:,} rows.")
        if row is gap:  # One object stands for every row that the file leaves out.
            continue
        last = max((at for at, cell in enumerate(row) if cell.value is not None or cell.data_type == "str"), default=-1)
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
    return str(value).replace("_x000D_", "").replace("\r\n", "\n")


def _with_results(formulas: Grid, results: Grid) -> Grid:
    known = {(number, at): cell for number, cells in results.rows for at, cell in enumerate(cells) if cell}
    rows = [
        (number, [known.get((number, at), cell).strip("\N{ZERO WIDTH SPACE}") for at, cell in enumerate(cells)])
        for number, cells in formulas.rows
    ]
    return Grid(formulas.title, rows)


def write_workbook(tables: Iterable[tuple[str, list[list[str]]]]) -> bytes:
    """Every column is formatted as text, so that nothing runs as a formula and no ladder turns into a date."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, table in tables:
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "B2"
        for number, row in enumerate(table, 1):
            for at, text in enumerate(row, 1):
                if text:
                    cell = sheet.cell(number, at, ILLEGAL_CHARACTERS_RE.sub(" ", text))
                    cell.data_type, cell.number_format = "s", "@"
        for at, column in enumerate(zip(*table, strict=True)):
            sheet.cell(1, at + 1).font = Font(bold=True)
            sheet.column_dimensions[letters(at)].number_format = "@"
            sheet.column_dimensions[letters(at)].width = min(50, max(map(len, column)) + 3)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
