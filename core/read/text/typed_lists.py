"""Lists of numbers as people type them, turned into columns.

Actual: 10, 12, 9
Forecast: 11, 12, 10
"""

import re

from core.formatting import count, quoted
from core.problems import Problem
from core.read.letters import column_letter
from core.records import changeable
from core.regexes import regex

_LINE = regex(r"(?:(?P<named>[^:=]+)[:=]|(?P<words>(?:[^\W\d_]+\b[ .]*)+))?(?P<items>.*)")
_ITEM = regex(r"[^\w\s]{0,3}\d[\d.,' \xa0]*(?:[eE][+-]?\d+)?[ %)€]*|[-–?]?|n/?a|nan", re.I)
# In order: where a list has semicolons or spaces, a bare comma belongs to a number.
_BETWEEN_ITEMS = (r"\s*;\s*", r",\s+", r" +", r",")
_GROUPED_NUMBER = regex(r"[^\w\s]{0,3}[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?\)?")


@changeable
class _List:
    name: str
    items: list[str]


def as_rows(text: str) -> list[list[str]] | None:
    """None if the lines are no lists. They become columns if there are more numbers than lists."""
    lists = _lists(text)
    if lists is None or len(lists) < 2 or not all(each.items for each in lists):
        return None
    first, *others = (len(each.items) for each in lists)
    if max(first, *others) <= len(lists):
        return [[each.name, *each.items] for each in lists] if lists[0].name else None
    names = [each.name or f"List {column_letter(place)}" for place, each in enumerate(lists)]
    for name, length in zip(names[1:], others, strict=True):
        if length != first:
            raise Problem(
                f"{quoted(names[0])} has {count(first, 'number')}, "
                f"but {quoted(name)} has {length:,}.",
                "Each actual needs its forecast. Type a dash where one is missing.",
            )
    return [names, *map(list, zip(*(each.items for each in lists), strict=True))]


def is_one_column(text: str) -> bool:
    """Whether every comma groups thousands, so that 1,200 is not cut into 1 and 200."""
    with_commas = [line.strip() for line in text.splitlines() if "," in line]
    return bool(with_commas) and all(map(_GROUPED_NUMBER.fullmatch, with_commas))


def _lists(text: str) -> list[_List] | None:
    """A list with a name on a line of its own runs on until the next name."""
    lists: list[_List] = []
    runs_on = False
    for line in filter(None, map(str.strip, text.splitlines())):
        parts = _LINE.fullmatch(line)
        assert parts is not None
        name = (parts["named"] or parts["words"] or "").strip()
        items = _items(parts["items"], may_be_alone=runs_on)
        if items is None:
            return None
        if name or not runs_on:
            lists.append(_List(name, []))
            runs_on = not items
        lists[-1].items += items
    return lists


def _items(text: str, may_be_alone: bool) -> list[str] | None:
    text = text.strip(" ,;[]{}").removesuffix(".")
    if may_be_alone and _GROUPED_NUMBER.fullmatch(text):
        return [text]
    between = next((each for each in _BETWEEN_ITEMS if re.search(each, text)), ",")
    items = re.split(between, text) if text else []
    return items if all(map(_ITEM.fullmatch, items)) else None
