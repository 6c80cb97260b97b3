"""The exact values that spreadsheet programs put behind the rounded text of an HTML cell.

Excel          <td class=xl65 x:num="1.25">, with the class's format in a style sheet
LibreOffice    <td sdval="1.25" sdnum="1033;0;0.0">
Google Sheets  <td data-sheets-value='{"1":3,"3":1.25}' data-sheets-numberformat='{"2":"0.0"}'>
"""

import json
import math
from collections.abc import Mapping

from core.read import date_cells
from core.read.grid import Value, is_error
from core.regexes import regex

Attributes = Mapping[str, str | None]

HAS_EXACT_VALUES = regex(r"\s(?:x:num|sdval|data-sheets-value)=")
_CLASS = regex(r"\.([\w-]+)\s*\{([^{}]*)\}")
_FORMAT = regex(r"""mso-number-format:\s*(?:"([^"]*)"|'([^']*)'|([^;]*))""")
_CSS_ESCAPE = regex(r"\\([0-9A-Fa-f]{4})|\\(.)")
# What is shown says more than the number: a date or time, a word, or a code such as 007.
_NO_FIGURE = regex(r"\w[/:]\w|\w(?<![eE])-\w|\d\.\d\d?\.\d|^[^\W\d]+$|^0\d+$")


class ExactValues:
    def __init__(self, head: str) -> None:
        """`head` is the page from its start, with the style sheet."""
        self._class_formats = {name: _css_format(rules) for name, rules in _CLASS.findall(head)}
        self._from_1904 = "<x:Date1904" in head

    def value(self, cell: Attributes, shown: str) -> Value:
        number, code = self._stored(cell)
        if not math.isfinite(number) or is_error(shown):  # LibreOffice stores 0 for an error
            return shown
        kind = date_cells.format_kind(code)
        if kind == date_cells.NUMBER and _NO_FIGURE.search(shown):
            return shown
        return date_cells.serial_value(number, kind, self._from_1904)

    def _stored(self, cell: Attributes) -> tuple[float, str]:
        """The number (NaN if there is none), and the code of its format."""
        try:
            if number := cell.get("x:num"):
                own = _css_format(cell.get("style") or "")
                return float(number), own or self._class_formats.get(cell.get("class") or "", "")
            if number := cell.get("sdval"):  # with the decimal mark of its language
                return float(number.replace(",", ".")), (cell.get("sdnum") or "").split(";", 2)[-1]
            if number := cell.get("data-sheets-value"):
                look = json.loads(cell.get("data-sheets-numberformat") or "{}")
                return float(json.loads(number)["3"]), str(look.get("2", ""))
        except (ValueError, LookupError):
            pass
        return math.nan, ""


def _css_format(rules: str) -> str:
    found = _FORMAT.search(rules)
    code = "".join(found.groups("")) if found else ""
    return _CSS_ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), code)
