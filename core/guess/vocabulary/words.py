"""A list of words, and finding them in a text."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from core.parse import UNSPACED_LETTERS, fold
from core.regexes import regex

_CHOICES = regex(r"\{(.*?)\}")
_WRITTEN_WORD = regex(rf"(?:(?![{UNSPACED_LETTERS}])[^\W\d])+|[^\W\d]")
_LONGEST_PHRASE = 4  # words, or characters of Chinese


class Words:
    """Entries are separated by spaces, and match whole words whatever their case and accents.

    `cut_off` is a phrase, `plan{,s}` is either spelling, `predict*` may have any ending,
    `*prognos*` may be any part of a word, and `=y` must be the whole text. Phrases in `but` are
    passed over.
    """

    def __init__(self, entries: str, but: str = "") -> None:
        self._entries = entries
        self._but = Words(but) if but else None

    def within(self, text: str) -> bool:
        folded = fold(text)
        if folded in self._whole_texts:
            return True
        padded = f" {folded} "
        if self._phrases.isdisjoint(folded.split()) and not any(
            map(padded.__contains__, self._needles)
        ):
            return False
        if self._but is None or not self._but.within(text):
            return True
        return self.within(self._but.removed_from(folded))

    def are_all_of(self, text: str) -> bool:
        """Is the text one entry, and nothing more?"""
        folded = fold(text)
        return folded in self._whole_texts or self._is_entry(folded)

    def removed_from(self, text: str) -> str:
        """The rest of `text`, as it was spelled."""
        if self.are_all_of(text):
            return ""
        rest = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).replace("_", " ")
        for start, end in reversed(list(self._places_in(rest))):
            rest = rest[:start] + rest[end:]
        return " ".join(re.sub(r"\(\s*\)", "", rest).split()).strip(" -–:/|,.")

    def first_in(self, text: str) -> str:
        """The first of these words in `text`, as it was spelled; empty if there is none."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).replace("_", " ")
        return next((spaced[start:end] for start, end in self._places_in(spaced)), "")

    @cached_property
    def alternatives(self) -> str:
        """The entries without a wildcard, as a regular expression for a whole column of labels."""
        return "|".join(sorted(self._phrases, key=lambda phrase: (-len(phrase), phrase)))

    def _places_in(self, text: str) -> Iterator[tuple[int, int]]:
        words = [word.span() for word in _WRITTEN_WORD.finditer(text)]
        done = 0
        for at, (start, _) in enumerate(words):
            ends = (end for _, end in reversed(words[at : at + _LONGEST_PHRASE]) if start >= done)
            if end := next((each for each in ends if self._is_entry(fold(text[start:each]))), 0):
                yield start, end
                done = end

    def _is_entry(self, folded: str) -> bool:
        if folded in self._phrases:
            return True
        padded, spaces = f" {folded} ", folded.count(" ")
        found = any(each in padded and each.strip().count(" ") == spaces for each in self._partial)
        return found and not (self._but and self._but.are_all_of(folded))

    @cached_property
    def _spellings(self) -> list[str]:
        """Each entry, with its choices written out."""
        spellings: list[str] = []
        for entry in self._entries.split():
            choices = (part.split(",") for part in _CHOICES.split(entry))
            spellings += map("".join, product(*choices)) if "{" in entry else [entry]
        return spellings

    @cached_property
    def _whole_texts(self) -> frozenset[str]:
        return frozenset(_folded(each[1:]) for each in self._spellings if each[0] == "=")

    @cached_property
    def _phrases(self) -> frozenset[str]:
        whole_words = (each for each in self._spellings if each[0] != "=" and "*" not in each)
        return frozenset(map(_folded, whole_words))

    @cached_property
    def _partial(self) -> list[str]:
        """With a space at each end that has no wildcard."""
        return [
            f"{'' if each[0] == '*' else ' '}{_folded(each.strip('*'))}"
            f"{'' if each[-1] == '*' else ' '}"
            for each in self._spellings
            if "*" in each
        ]

    @cached_property
    def _needles(self) -> list[str]:
        """The entries that are more, or less, than one word."""
        return [*(f" {phrase} " for phrase in self._phrases if " " in phrase), *self._partial]


def _folded(entry: str) -> str:
    """Most entries are plain already, and folding them all would hold up the program's start."""
    is_plain = entry.isascii() and entry.replace("_", "").isalpha()
    return entry.replace("_", " ") if is_plain else fold.__wrapped__(entry)
