"""Text whose cells are separated by spaces, or lined up in columns, rewritten with tabs.

A space may also stand within a cell, and a blank cell leaves no mark. So a line is only cut where
that gives the table's own columns. Any other stays whole, and none of its figures is scored.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, pairwise

from core.jobs import checkpoint
from core.read import limits
from core.records import record
from core.regexes import regex

_Span = tuple[int, int]
_Cut = Callable[[str], list[str] | None]

_LINE_END = regex(r"\r\n?|\n")
_WORD = regex(r'"(?:[^"]|"")*"(?![^ \t])|[^ \t]+')  # a no-break space separates nothing
_PHRASE = regex(r"[^ ]+(?: [^ ]+)*")
_FIGURE = regex(
    r"[^\w\s\"]{0,3}(?:\d{1,3}(?:[.,'\xa0\u202f]\d{3})+|\d+)(?:[.,]\d+)?(?:[eE][+-]?\d+)?[%)€]?"
)
_RULE = regex(r"[-=_+ \t]*")


def count_figures(line: str) -> int:
    return sum(map(_is_figure, _WORD.findall(line)))


def table_lines(sample: str) -> list[str]:
    """Without comments, rules and blank lines."""
    lines = _LINE_END.split(sample)
    has_comments = "#" in sample and _has_comments(lines)
    return [line for line in lines if not _is_aside(line, has_comments)]


def with_tabs(blocks: Iterable[bytes], sample: str) -> Iterator[bytes]:
    """Every line keeps its place. Comments and rules become blank."""
    layout = _Layout.of(sample)
    rest = b""
    for block in blocks:
        data = rest + block
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        yield layout.with_tabs(data[:end].decode()).encode()
        rest = data[end:]
        limits.check_row_bytes(len(rest))
    yield layout.with_tabs(rest.decode()).encode()


@record
class _Layout:
    cut: _Cut
    has_comments: bool
    headings: dict[str, list[str]]  # a heading line that is not cut like the others

    @classmethod
    def of(cls, sample: str) -> "_Layout":
        heading, body = _heading_and_body(table_lines(sample))
        names, rows = _WORD.findall(heading), [_WORD.findall(line) for line in body]
        width = _commonest(map(len, rows)) or len(names)
        is_even = all(len(row) == width for row in rows)
        has_row_names = bool(heading) and _start_with_row_names(rows)
        by_position = _by_position(heading, body, has_row_names)
        headings = {} if heading else _commented_heading(sample, width)
        cut = _by_words(width, body)
        # "Week 1" under "Item" and "Actual sales" over 100 have as many words, by chance.
        words_fit = is_even and len(names) in (0, width, width - has_row_names)
        if by_position and (not words_fit or _fills_every_cell(by_position, heading, body)):
            cut = by_position
        elif words_fit and len(names) == width - 1 and heading:
            headings[heading] = ["", *names]
        elif not words_fit and any(map(by_heading := _by_words(len(names), body), body)):
            cut = by_heading
        return cls(cut, _has_comments(_LINE_END.split(sample)), headings)

    def with_tabs(self, text: str) -> str:
        lines = _LINE_END.split(text)
        for place, line in enumerate(lines):
            if place % 10_000 == 0:
                checkpoint()
            if line in self.headings:
                lines[place] = "\t".join(self.headings[line])
            elif _is_aside(line, self.has_comments):
                lines[place] = ""
            else:
                lines[place] = "\t".join(self.cut(line) or [line.expandtabs().strip()])
        return "\n".join(lines)


def _is_figure(word: str) -> bool:
    return _FIGURE.fullmatch(word) is not None


def _has_comments(lines: list[str]) -> bool:
    """Where only lines that start with # hold figures, they are rows such as "#1 100 110"."""
    return any(count_figures(line) for line in lines if not line.lstrip().startswith("#"))


def _is_aside(line: str, has_comments: bool) -> bool:
    return (has_comments and line.lstrip().startswith("#")) or _RULE.fullmatch(line) is not None


def _commonest(counts: Iterable[int]) -> int:
    return max(Counter(counts).items(), key=lambda each: each[::-1], default=(0, 0))[0]


def _heading_and_body(lines: list[str]) -> tuple[str, list[str]]:
    """The heading is the last line without a figure above the first full row."""
    figures = list(map(count_figures, lines))
    first = figures.index(_commonest(filter(None, figures))) if lines else 0
    above = max((place for place in range(first) if not figures[place]), default=-1)
    body = [line for place, line in enumerate(lines) if place > above and figures[place]]
    return lines[above] if above >= 0 else "", body


def _commented_heading(sample: str, width: int) -> dict[str, list[str]]:
    """NumPy and gnuplot put the headings in the last comment above the rows."""
    last = ""
    for line in filter(str.strip, _LINE_END.split(sample)):
        if not line.lstrip().startswith("#"):
            break
        last = line
    for names in (_WORD.findall(last.lstrip("# ")), _WORD.findall(last)):
        if len(names) == width and not count_figures(last):
            return {last: names}
    return {}


def _start_with_row_names(rows: list[list[str]]) -> bool:
    """R and pandas put a name or a running number before each row, and no heading over them."""
    firsts = [row[0] for row in rows]
    counts = [int(first) for first in firsts if first.isdecimal()]
    counts_up = len(counts) == len(rows) > 1 and all(b == a + 1 for a, b in pairwise(counts))
    return counts_up or all(first.startswith('"') for first in firsts)


def _fills_every_cell(cut: _Cut, heading: str, body: list[str]) -> bool:
    return "  " in heading.strip() and all(all(cut(line) or [""]) for line in body)


def _by_words(width: int, body: list[str]) -> _Cut:
    ways: list[Callable[[str], list[str]]] = [_WORD.findall, _PHRASE.findall, _labels_joined]
    if 2 * sum("  " in line for line in body) < len(body):  # so two spaces hold a blank cell
        ways.append(lambda line: line.split(" "))

    def cut(line: str) -> list[str] | None:
        for way in ways:
            if len(cells := way(line)) == width:
                return cells
        return None

    return cut


def _labels_joined(line: str) -> list[str]:
    """Neighbouring words that are no figures are one cell, such as New York."""
    runs = groupby(_WORD.findall(line), _is_figure)
    return [cell for are_figures, run in runs for cell in (run if are_figures else [" ".join(run)])]


def _by_position(heading: str, body: list[str], has_row_names: bool) -> _Cut | None:
    """None unless the sample is padded into columns."""
    spans = _column_spans(heading.expandtabs(), [line.expandtabs() for line in body], has_row_names)
    starts, ends = [start for start, _ in spans], [end for _, end in spans]

    def columns_under(start: int, end: int) -> range:
        under = range(bisect_right(ends, start), bisect_left(starts, end))
        if under:
            return under
        left, right = max(under.start - 1, 0), min(under.start, len(spans) - 1)
        nearest = left if start - ends[left] < starts[right] - end else right
        return range(nearest, nearest + 1)

    def cut(line: str) -> list[str] | None:
        line = line.expandtabs()
        cells = [""] * len(spans)
        for phrase in _PHRASE.finditer(line):
            is_one_cell = len(columns_under(*phrase.span())) == 1
            taken = set()
            for piece in [phrase] if is_one_cell else _WORD.finditer(line, *phrase.span()):
                column, *others = columns_under(*piece.span())
                if others or (cells[column] and column not in taken):
                    return None
                cells[column] = f"{cells[column]} {piece[0]}".lstrip()
                taken.add(column)
        return cells

    is_padded = any("  " in line for line in body)
    return cut if is_padded and len(spans) > 1 and all(map(cut, [heading, *body])) else None


def _column_spans(heading: str, body: list[str], has_row_names: bool) -> list[_Span]:
    """Where the rows have text. A gap of one space lies within a cell, unless it parts headings."""
    marks = bytearray(max(map(len, [heading, *body])))
    for line in body:
        for word in _WORD.finditer(line):
            marks[word.start() : word.end()] = b"x" * len(word[0])
    spans: list[_Span] = []
    for start, end in (run.span() for run in re.finditer(b"x+", marks)):
        if spans and start == spans[-1][1] + 1:
            left, gap, right = heading[slice(*spans[-1])], heading[start - 1 :], heading[start:end]
            is_headed = left.strip() or (has_row_names and len(spans) == 1)
            if not (is_headed and gap.startswith(" ") and right.strip()):
                start = spans.pop()[0]
        spans.append((start, end))
    # A column may have a heading and nothing under it.
    for phrase in _PHRASE.finditer(heading):
        if not any(marks[slice(*phrase.span())]) and len(spans) < len(_PHRASE.findall(heading)):
            spans.append(phrase.span())
    return sorted(spans)
