"""Guess whether a column holds numbers, dates or text, from a sample of its cells."""

from collections import Counter

import numpy as np

from core.decision import Decision, by_user
from core.guess.vocabulary import figure_words, label_words, role_of
from core.parse import (
    hours_in,
    is_number,
    is_placeholder,
    looks_like_date,
    number_form,
    patterns_of,
)
from core.read.grid import UNCALCULATED
from core.regexes import regex
from core.setup import ColumnChoice, DecimalMark
from core.table import Content, Kind, spread_rows, texts_at

_MONTH_DOT_YEAR = regex(r"(?:0?[1-9]|1[0-2]|00[1-9]|01[0-6])\.(?:19|20)\d\d")
_YEAR_DOT_MONTH = regex(r"(?:19|20)\d\d\.(?:0[1-9]|1[0-2])")
_FEWEST_SAMPLED = 20


def guess_kind(
    content: Content, name: str, headings: tuple[str, ...], choice: ColumnChoice
) -> tuple[Decision[Kind], DecimalMark]:
    """Also gives a first guess at the decimal mark, which saves reading the column twice."""
    stored, texts = _sample(content)
    if not set(headings).isdisjoint(texts):  # repeated further down
        texts = [text for text in texts if text not in headings] or texts
    patterns = Counter(patterns_of(texts))
    numerals = Counter({pattern: size for pattern, size in patterns.items() if is_number(pattern)})
    words = {each: size for each, size in (patterns - numerals).items() if not _says_nothing(each)}
    numbers = stored + numerals.total() + patterns[UNCALCULATED]
    dates = sum(size for pattern, size in words.items() if looks_like_date(pattern))
    mostly_dates = dates > 0 and 2 * dates >= sum(words.values()) and 4 * dates >= numbers
    if choice.kind is not None or choice.use in ("figures", "price"):
        kind = by_user(Kind(choice.kind or "number"))
    elif not stored and not texts:
        kind = Decision(Kind.EMPTY, "It has nothing in it.")
    elif mostly_dates or (numerals and _are_dotted_months(texts, name)):
        kind = Decision(Kind.DATE, "Most of its cells are dates.", (Kind.TEXT,))
    elif numbers and numbers >= sum(words.values()):
        kind = Decision(Kind.NUMBER, "Most of its cells are numbers.", (Kind.TEXT,))
    else:
        kind = Decision(
            Kind.TEXT, "Most of its cells are words.", (Kind.NUMBER,) if numbers else ()
        )
    return kind, _likely_mark(numerals)


def are_durations(content: Content, name: str, choice: ColumnChoice) -> bool:
    """Cells such as 1:30 are times of day, unless they are an actual or a forecast."""
    is_told = choice.kind == "number" or choice.use == "figures"
    is_named = (
        role_of(name) or figure_words.METHOD.within(name) or figure_words.CHANGED_HANDS.within(name)
    )
    if not (is_told or (is_named and choice.kind is None and choice.use is None)):
        return False
    texts = [text for text in texts_at(content.cells, spread_rows(content.size)[:50]) if text]
    texts = [text for text in texts if not _says_nothing(text)]
    return 2 * sum(not np.isnan(hours_in(text)) for text in texts) > len(texts)


def _sample(column: Content) -> tuple[int, list[str]]:
    """How many of the sampled cells are stored numbers, and the texts among the others."""
    rows = spread_rows(column.size)
    if len(rows) < column.size and column.filled[rows].sum() < _FEWEST_SAMPLED:
        filled = np.flatnonzero(column.filled)  # a sparse column: look where it has something
        rows = filled[spread_rows(len(filled))]
    numbers = column.cells.numbers if column.cells.widths is None else None
    stored = 0 if numbers is None else int((~np.isnan(numbers[rows])).sum())
    return stored, [text for text in texts_at(column.cells, rows) if text and not text.isspace()]


def _says_nothing(text: str) -> bool:
    return is_placeholder(text) or text.startswith("#")


def _are_dotted_months(texts: list[str], heading: str) -> bool:
    """01.2025 has the pattern of a number, and would pass for proof of a decimal point."""
    if role_of(heading):
        return False
    dated = label_words.PERIOD.within(heading) or label_words.DATE.within(heading)
    forms = (_MONTH_DOT_YEAR, _YEAR_DOT_MONTH) if dated else (_MONTH_DOT_YEAR,)
    return any(
        all(form.fullmatch(text.strip()) for text in filter(is_number, texts)) for form in forms
    )


def _likely_mark(patterns: Counter[str]) -> DecimalMark:
    marks: Counter[str | None] = Counter()
    for pattern, size in patterns.items():
        if meaning := number_form(pattern):
            marks[meaning.proves] += size
    return "," if marks[","] > marks["."] else "."
