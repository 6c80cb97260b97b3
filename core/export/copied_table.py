"""A table for the clipboard, as HTML and as tab-separated text, with one value in each cell."""

import html
import re
from collections.abc import Sequence

from core import formatting
from core.arrays import Ints
from core.export.safe_text import FORMULA_START, printable
from core.jobs import checkpoint
from core.present.listing import Field
from core.problems import Problem

MOST_CELLS_COPIED = 2_000_000
_AS_TEXT = " style='mso-number-format:\"\\@\"' sdnum='1033;0;@'"  # for Excel, and LibreOffice


def clipboard_table(fields: Sequence[Field], rows: Ints) -> tuple[str, str]:
    if len(fields) * len(rows) > MOST_CELLS_COPIED:
        raise Problem(
            f"That is more than the {formatting.number(MOST_CELLS_COPIED)} cells that can be "
            "copied at once.",
            "Select fewer rows, or export an Excel workbook.",
        )
    lines = ["\t".join(_plain(field.title) for field in fields)]
    markup = ["".join(f"<th{_AS_TEXT}>{_marked_up(field.title)}</th>" for field in fields)]
    for done, row in enumerate(rows.tolist()):
        if done % 500 == 0:
            checkpoint(done / len(rows))
        cells = [_cell(field, row) for field in fields]
        lines.append("\t".join(plain for plain, _ in cells))
        markup.append("".join(tagged for _, tagged in cells))
    body = "".join(f"<tr>{each}</tr>\n" for each in markup)
    page = (
        f'<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="4">\n{body}</table>'
    )
    return page, "\n".join(lines) + "\n"


def _cell(field: Field, row: int) -> tuple[str, str]:
    """Plain text has every digit; HTML, which goes into documents, has the figure as shown."""
    value = field.cell(row)
    if value is None:
        return "", "<td></td>"
    if isinstance(value, str):
        return _plain(value), f"<td{_AS_TEXT}>{_marked_up(value)}</td>"
    exact = value / 100 if field.percent else value
    shown = field.show(value).replace(formatting.MINUS, "-")
    tagged = f'<td align="right" x:num="{exact!r}" sdval="{exact!r}">{shown}</td>'
    return formatting.with_unit(formatting.in_full(value), "%" if field.percent else ""), tagged


def _marked_up(text: str) -> str:
    return html.escape(printable(text))


def _plain(text: str) -> str:
    text = printable(re.sub(r"[\t\r\n\x0b\x0c\x85\u2028\u2029]+", " ", text))
    text = f"'{text}" if re.match(FORMULA_START, text) else text
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
