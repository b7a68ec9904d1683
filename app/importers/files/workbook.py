"""The visible sheets of an xlsx workbook, as rows of text."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from app.importers.files.rows import Row, filled_rows
from app.importers.files.trees import TOO_MANY, check_xml
from app.importers.limits import MAX_COLUMNS, MAX_MARKS, MAX_ROWS, ImportProblem, at_most

MAX_SHEETS = 50
# openpyxl makes a large object of each style and name, so the parts that hold no cells get a smaller share.
MAX_SETTING_MARKS = 200_000
UNCALCULATED = "#FORMULA!"

# openpyxl warns of each feature that it would lose on saving; nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def sheets(data: bytes, members: dict[str, bytes]) -> dict[str, list[Row]]:
    _check_parts(members)
    try:
        with closing(_open(data, values=True)) as values, closing(_open(data, values=False)) as formulas:
            at_most(MAX_SHEETS, len(values.worksheets), "The workbook has more than {} sheets.")
            return {
                sheet.title: list(filled_rows(_texts(sheet, twin)))
                for sheet, twin in zip(values.worksheets, formulas.worksheets, strict=True)
                if sheet.sheet_state == "visible"
            }
    except ImportProblem:
        raise
    except Exception as error:  # openpyxl has no error of its own: a damaged part raises nearly anything.
        raise ImportProblem("The workbook is damaged. Open it and save it again, as .xlsx or CSV.") from error


def _check_parts(members: dict[str, bytes]) -> None:
    parts = {name: part for name, part in members.items() if b"<" in part[:8]}
    marks = {name: part.count(b"<") + part.count(b"=") for name, part in parts.items()}
    at_most(MAX_MARKS, sum(marks.values()), TOO_MANY)
    settings = sum(count for name, count in marks.items() if "worksheets/" not in name and "Strings" not in name)
    at_most(MAX_SETTING_MARKS, settings, "The workbook has more than {} styles and settings. Save the list as CSV.")
    for name, part in parts.items():
        if name.endswith((".xml", ".rels")):
            check_xml(part)


def _open(data: bytes, *, values: bool) -> Any:
    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)


def _texts(values: Any, formulas: Any) -> Iterator[list[str]]:
    # The size that a sheet states for itself is often wrong.
    values.reset_dimensions()
    formulas.reset_dimensions()
    rows = zip(values.iter_rows(max_col=MAX_COLUMNS), formulas.iter_rows(max_col=MAX_COLUMNS), strict=True)
    empty = 0
    for row, twins in rows:
        if any(twin.value is not None for twin in twins):
            yield [_text(cell, twin) for cell, twin in zip(row, twins, strict=True)]
        elif (empty := empty + 1) > MAX_ROWS:
            return
        else:
            yield []


def _text(cell: Any, twin: Any) -> str:
    if cell.value is None:
        # A formula that gave empty text is typed as text; one that was never worked out is not.
        return UNCALCULATED if twin.data_type == "f" and cell.data_type == "n" else ""
    # Spreadsheets work to 15 digits; anything past that is rounding noise.
    return f"{cell.value:.15g}" if isinstance(cell.value, float) else str(cell.value)
