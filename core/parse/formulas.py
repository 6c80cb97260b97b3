"""What a workbook's formula refers to, and whether it merely adds cells up."""

import re
from collections.abc import Iterator
from functools import lru_cache

from core.read.letters import column_index
from core.read.structure import Block, WrittenFormula
from core.records import record
from core.regexes import regex

_LONGEST = 2_000  # characters
_TEXT = regex(r'"[^"]*"')
_REFERENCE = regex(
    r"""(?<![\w.$])(?:(?P<sheet>'[^']+'|[\w.]+)!)?
    (?: (?P<first>\$?[A-Z]{1,3}\$?\d{1,7}) (?::(?P<last>\$?[A-Z]{1,3}\$?\d{1,7}))?
      | \$?[A-Z]{1,3}:\$?[A-Z]{1,3} ) (?![\w(])""",
    re.VERBOSE,
)
_PLACE = regex(r"(\$?)([A-Z]+)(\$?)(\d+)")
_FUNCTION = regex(r"(?:_xlfn\.)?([A-Z][A-Z\d.]*)\(")
_MARK = "@"  # stands for a reference, in a formula's skeleton
# What changes no figure: a guard against errors, rounding, and the code that makes SUBTOTAL a sum.
_WRAPPING = regex(r"^\+?(?:IFERROR|ROUND)\((.*),[^,()@]*\)$")
_SUMMING = regex(r"SUM\(|SUBTOTAL\((?:9|109)(?:\.0+)?,")


@record
class Formula:
    references: tuple[Block, ...]  # on its own sheet
    sheets: frozenset[str]  # the others that it draws on
    functions: frozenset[str]
    signs: tuple[int, ...] | None  # of each reference, if it only adds and subtracts them
    divides: bool  # by a cell, rather than by a constant


@lru_cache(maxsize=16_384)
def parse_formula(written: WrittenFormula) -> Formula:
    text = _TEXT.sub("", written.text) if len(written.text) <= _LONGEST else ""
    found = list(_REFERENCE.finditer(text))
    own = [each for each in found if each["first"] and not each["sheet"]]
    skeleton = _REFERENCE.sub(_MARK, text).replace(" ", "")
    return Formula(
        tuple(_block(each["first"], each["last"] or each["first"], written) for each in own),
        frozenset(each["sheet"].strip("'") for each in found if each["sheet"]),
        frozenset(_FUNCTION.findall(skeleton)),
        _signs(skeleton) if own and len(own) == len(found) else None,
        re.search(rf"/\(*(?:[A-Z]+\()?{_MARK}", skeleton) is not None,
    )


def _block(first: str, last: str, written: WrittenFormula) -> Block:
    rows, columns = zip(*_places((first, last), written), strict=True)
    return Block(min(rows), min(columns), max(rows), max(columns))


def _places(references: tuple[str, str], written: WrittenFormula) -> Iterator[tuple[int, int]]:
    for fixed_column, letters, fixed_row, digits in _PLACE.findall(" ".join(references)):
        row = int(digits) + (0 if fixed_row else written.rows_moved)
        yield row, column_index(letters) + (0 if fixed_column else written.columns_moved)


def _signs(skeleton: str) -> tuple[int, ...] | None:
    signs: list[int] = []
    brackets, sign = [1], 1  # the sign that each open bracket gives to all that is within it
    for token in _SUMMING.sub("(", _WRAPPING.sub(r"\1", skeleton)):
        if token == "-":
            sign = -sign
        elif token == "(":
            brackets.append(brackets[-1] * sign)
            sign = 1
        elif token == ")" and len(brackets) > 1:
            brackets.pop()
        elif token == _MARK:
            signs.append(brackets[-1] * sign)
            sign = 1
        elif token not in "+,":
            return None
    return tuple(signs)
