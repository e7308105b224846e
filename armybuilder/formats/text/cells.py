"""A row of a spreadsheet, however its cells were parted, as one of a table with bars."""

import csv
import re

_TAB = re.compile(r" *\t\s*")
_QUOTED = re.compile(r'"[^"]*+"')
# People put a space after a comma, but for the one in "1,500"; spreadsheets never do.
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}\b)|;")
_FIGURES_LAST = re.compile(r"[,;] (\d\d?)[,;] (?=\d++ ?(?:pts|points)?$)", re.I)


def with_bars(text: str) -> str:
    if "\t" in text:
        return _TAB.sub(" | ", text)
    unquoted = _QUOTED.sub("", text)
    separator = ";" if ";" in unquoted else ","
    if not _SEPARATOR.search(unquoted) or f"{separator} " in unquoted or ' "' in text:
        return _FIGURES_LAST.sub(r" | \1 | ", text)
    cells = [cell.strip() for cell in next(csv.reader([text], delimiter=separator))]
    is_row = len(cells) > 2 or any(map(str.isdigit, cells))
    return " | ".join(filter(None, cells)) if is_row else text
