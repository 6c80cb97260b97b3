"""Finds the tags in a run of XML with NumPy, all at once instead of one by one.

This works because `<` always starts a tag, and within a tag `=` always follows an attribute's
name. It knows only as much XML as the cells of a workbook need.
"""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa

from core.arrays import Flags, Ints
from core.read import arrow_arrays, failures, limits
from core.regexes import regex

_OPEN, _CLOSE, _SLASH, _SPACE, _ZERO = b"<>/ 0"
_TO_CAPITAL = np.uint8(0b1101_1111)
_END = b"</>"  # closes each run, so that every other tag has a next one
_LITERAL = regex(rb"<!--.*?(?:-->|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ESCAPE = regex(r"&(amp|lt|gt|quot|apos);|&#(\d+);|&#x(\w+);|_x([0-9A-Fa-f]{4})_|\r\n?")


def runs(blocks: Iterator[bytes], container: bytes, item: bytes) -> Iterator[bytearray]:
    """The content of the `container` element, cut between items, without namespace prefixes."""
    opening = re.compile(rb"<([\w.-]+:|)%s(?:\s[^>]*?)?(/?)>" % container)
    rest = b""
    while not (found := opening.search(rest)):
        block = next(blocks, None)
        if block is None:
            raise failures.damaged()
        rest = rest[-4_096:] + block
    prefix, is_empty = found.groups()
    first, rest = rest[found.end() :], b""
    closed = bool(is_empty)
    for block in chain([first], blocks):
        if closed:
            continue  # only for the checksum, which is known at the end
        data = bytearray().join((rest, block))  # which is cut short without another copy
        if prefix:
            data = data.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
        cut = max(data.rfind(b"<%s " % item), 0)
        cut = max(data.rfind(b"<%s>" % item, cut), cut)
        if (end := data.find(b"</" + container, cut)) >= 0:
            cut, closed = end, True
        rest = bytes(data[cut:])
        if cut:
            data[cut:] = _END
            yield data
        limits.check_row_bytes(len(rest))
    if not closed:
        raise failures.damaged()


class Tags:
    """Tags are known by their number in the run, and bytes by their position."""

    def __init__(self, run: bytearray) -> None:
        self._scan(run)
        if (self._initials == ord("!")).any():
            self._scan(_LITERAL.sub(_as_plain_text, run[: -len(_END)]) + _END)

    def _scan(self, xml: bytes | bytearray) -> None:
        self._xml, self._codes = xml, np.frombuffer(xml, np.uint8)
        alike = self._codes | 1  # which makes < the same as =
        marks = np.flatnonzero(np.equal(alike, ord("="), out=alike.view(bool)))
        is_tag = self.at(marks) == _OPEN
        self._starts = marks.take(np.flatnonzero(is_tag))
        self._initials = self.at(self._starts, 1)
        signs = np.flatnonzero(~is_tag)
        self._signs = marks.take(signs)
        self._sign_tags = np.subtract(signs, np.arange(1, len(signs) + 1), out=signs)
        before = self._signs - 2
        self._sign_names = self.at(before, 1) * (self.at(before) <= _SPACE)

    def at(self, positions: Ints, ahead: int = 0) -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
        """Any byte, past the end. A look ahead meets the last tag first, and stops there."""
        return self._codes[min(ahead, len(self._codes) - 1) :].take(positions, mode="wrap")

    def named(self, name: bytes) -> Ints:
        tags = np.flatnonzero(self._initials == name[0])
        starts = self._starts.take(tags)
        after = self.at(starts, len(name) + 1)
        matches = (after <= _SPACE) | (after == _SLASH) | (after == _CLOSE)
        for ahead, letter in enumerate(name[1:], 2):
            matches &= self.at(starts, ahead) == letter
        return tags if matches.all() else tags[matches]

    @staticmethod
    def owners(parents: Ints, children: Ints) -> Ints:
        """For each child, the place in `parents` of the last one before it."""
        if not len(children):
            return children
        if not len(parents) or children[0] < parents[0]:
            raise failures.damaged()
        if (
            len(parents) == len(children)
            and (children[:-1] < parents[1:]).all()
            and (parents < children).all()
        ):
            return np.arange(len(parents))
        before_each = np.searchsorted(children, parents)
        return np.repeat(np.arange(len(parents)), np.diff(before_each, append=len(children)))

    def attribute(self, letter: bytes) -> Ints:
        """For every tag, where the value of its one-letter attribute starts; 0 if it has none."""
        signs = np.flatnonzero(self._sign_names == letter[0])
        positions = np.zeros(len(self._starts), np.int32)
        positions[self._sign_tags.take(signs)] = self._signs.take(signs) + 2
        return positions

    def counts(self, positions: Ints, *, letters: bool = False) -> Ints:
        """The whole numbers written there, in digits or in column letters; 0 for position 0."""
        first, base = (ord("A"), 26) if letters else (_ZERO, 10)
        totals = np.zeros(len(positions), np.int32)
        going = positions > 0
        for ahead in range(9):  # as many digits as always fit
            codes = self.at(positions, ahead)
            digits = (codes & _TO_CAPITAL if letters else codes) - np.uint8(first)
            going &= digits < base
            if not going.any():
                break
            totals += (totals * (base - 1) + (digits + letters)) * going
        return totals

    def contents(self, tags: Ints) -> tuple[Ints, Ints]:
        """Where the text of each one-letter element starts and ends."""
        closes = self._starts.take(tags) + 2
        ends = self._starts.take(tags + 1)
        if (self.at(closes) == _CLOSE).all():  # none is empty or has attributes
            return closes + 1, ends
        brackets = np.flatnonzero(self._codes == _CLOSE)
        closes = brackets.take(np.searchsorted(brackets, closes))
        self_closed: Flags = self.at(closes - 1) == _SLASH
        return closes + 1, np.where(self_closed, closes + 1, ends)

    def slices(self, starts: Ints, ends: Ints) -> pa.Array:
        return arrow_arrays.slices(self._xml, starts, ends)

    def rich_texts(self, parents: Ints) -> pa.Array:
        """The text within each parent: its differently styled parts joined, without the
        pronunciation guides that Japanese Excel adds."""
        parts = self.named(b"t")
        parts = parts[~np.isin(parts - 1, self.named(b"rPh"))]
        firsts = np.append(np.searchsorted(parts, parents), len(parts))
        return unescaped(arrow_arrays.joined(self.slices(*self.contents(parts)), firsts))


def _as_plain_text(literal: re.Match[bytes]) -> bytes:
    """Nothing for a comment, and a CDATA section's text escaped like any other."""
    return (literal[1] or b"").replace(b"&", b"&amp;").replace(b"<", b"&lt;")


def unescaped(texts: pa.Array) -> pa.Array:
    texts.validate(full=True)
    written = arrow_arrays.content(texts)
    if not (b"&" in written or b"\r" in written or b"_x" in written):
        return texts
    coded = texts.dictionary_encode()
    distinct = [_ESCAPE.sub(_character, text) for text in coded.dictionary.to_pylist()]
    return arrow_arrays.strings(distinct).take(coded.indices)


def _character(escape: re.Match[str]) -> str:
    entity, decimal, hexadecimal, excels_own = escape.groups()
    if entity:
        return _ENTITIES[entity]
    if decimal:
        return chr(int(decimal))
    return chr(int(hexadecimal or excels_own or "A", 16))  # else a line end
