"""Bytes to text, in the encoding that chardet names.

Its guess may be wrong for a file with few accents. core/parse/misread_signs.py keeps that from
changing a figure.
"""

import codecs
import os
from collections.abc import Iterator
from typing import BinaryIO

from core.jobs import checkpoint
from core.problems import Answer, Question
from core.regexes import regex

BLOCK_BYTES = 2 * 2**20
_PLAIN_LINES = regex(rb"(?<=[\r\n])[\x01-\x7f]*[\r\n]")  # they would drown the few that tell
# What Excel saves today. Each further look-alike of cp1252 gets more short files wrong.
CODE_PAGES = ("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874")
TWO_BYTE_ENCODINGS = {
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
}
# A dash, currency sign, no-break space or apostrophe of the code pages beside a digit, in the ways
# that can pass for an East Asian letter.
_SIGNS_LIKE_A_LETTER = regex(
    rb"(?<![\x80-\xff])(?:[\x96\x97]%(currency)s?\xa0?|%(currency)s\xa0)\d|\d\xa0|\d[\x92\xb4]\d"
    % {b"currency": rb"[\x80\x88\xa2-\xa5\xdf]"}
)
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


class Utf8Blocks:
    """A text file's content as UTF-8, a block at a time, without the NULs that pad some files."""

    def __init__(self, file: BinaryIO, encoding: str | None) -> None:
        self._file = file
        self.size = file.seek(0, os.SEEK_END)
        self._decoder = _decoder(encoding) if encoding else None
        self.block_bytes = BLOCK_BYTES
        self.encoding = encoding or "utf-8"
        self.may_swallow_signs = False  # of figures, if the guess is wrong

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(0)
        while block := self._file.read(self.block_bytes):
            checkpoint(min(self._file.tell() / self.size, 1))
            # ASCII needs no decoding, and says nothing about the encoding.
            if self._decoder is None and (not block.isascii() or b"\0" in block[:2]):
                block += self._file.read(1_024)  # so that no first letter is cut in two
                self.encoding = _detect(block)
                self._decoder = _decoder(self.encoding)
                if self.encoding in TWO_BYTE_ENCODINGS:
                    self.may_swallow_signs = _SIGNS_LIKE_A_LETTER.search(block) is not None
            if self._decoder:
                try:
                    text = self._decoder.decode(block, final=self._file.tell() >= self.size)
                except UnicodeError as error:  # one that was chosen for the file as it used to be
                    raise _other_encoding(f"This file is not in “{self.encoding}”.") from error
                block = text.removeprefix("\ufeff").encode(errors="replace")
            yield block.replace(b"\0", b"")


def _detect(block: bytes) -> str:
    import chardet

    found = chardet.detect(
        _PLAIN_LINES.sub(b"", block),
        include_encodings=(*_UNICODE, *CODE_PAGES, *TWO_BYTE_ENCODINGS),
        compat_names=False,
    )
    return found["encoding"] or "cp1252"  # chardet takes text with many NULs for binary


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # also refuses codecs that are not for text
        return codecs.getincrementaldecoder(encoding)(errors="replace")
    except LookupError as error:
        raise _other_encoding(f"“{encoding}” is not a known encoding.") from error


def _other_encoding(headline: str) -> Question:
    answer = Answer.of("Work it out", "encoding", None)
    return Question(headline, "Choose another encoding.", "encoding", (answer,))
