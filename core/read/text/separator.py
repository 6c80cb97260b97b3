"""Guesses what separates the cells of a text file."""

from collections import Counter

from core.read.text import spaced
from core.regexes import regex

SEPARATORS = ("\t", ";", "|", ",")  # a tie goes to the one least likely to be part of a cell
_SAMPLE_LINES = 300
_QUOTED = regex(r'(?<![^\t;|,\r\n])"(?:[^"]++|"")*+"(?![^\t;|,\r\n])')
# Commas within numbers and prose belong to the cell; any other separator hints at a wrong cut.
_LEFT_OVER = regex(r"[\t;|]|(?<!\d),(?! )|,(?![\d -])")


def guess_separator(sample: str) -> str:
    lines = [line for line in _QUOTED.sub("x", sample).splitlines() if line][:_SAMPLE_LINES]
    fits = {separator: _fit(lines, separator) for separator in SEPARATORS[:-1]}
    best = max(fits, key=fits.__getitem__)
    if fits[best] and fits[best] >= _fit(lines, ","):
        return best
    return " " if _is_spaced(spaced.table_lines("\n".join(lines))) else ","


def _is_spaced(lines: list[str]) -> bool:
    """Most lines have figures that stand alone, and any comma is part of a number or a phrase."""
    if any(map(_LEFT_OVER.search, lines)):
        return False
    least = 2 if any("," in line for line in lines) else 1
    rows = sum(" " in line.strip() and spaced.count_figures(line) >= least for line in lines)
    return 2 * rows >= sum(any(map(str.isdigit, line)) for line in lines) and rows > 0


def _fit(lines: list[str], separator: str) -> float:
    """High when many lines fall into the same number of clean cells."""
    rows = [line.split(separator) for line in lines if separator in line]
    if not rows:
        return 0
    usual_width, _ = Counter(map(len, rows)).most_common(1)[0]
    return sum(
        (1 if len(row) == usual_width else 0.5)
        * (0.1 + sum(not _LEFT_OVER.search(cell) for cell in row) / len(row))
        * (0.6 if separator == "," and row[1].startswith(" ") else 1)  # likely a sentence
        for row in rows
    )
