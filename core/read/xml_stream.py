"""Rows out of XML that is parsed as it arrives, for the formats read a cell at a time."""

from collections.abc import Iterable, Iterator
from xml.parsers import expat

from core.jobs import checkpoint
from core.read import failures, limits
from core.read.assemble import Row

_PIECE_BYTES = 2**16


class SheetParser:
    """Subclasses handle the elements, fill `ready`, and set `finished` at their sheet's end."""

    def __init__(self) -> None:
        self.ready: list[Iterable[Row]] = []
        self.text: list[str] | None = None  # collects characters while it is a list
        self.finished = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def characters(self, text: str) -> None:
        if self.text is not None:
            self.text.append(text)

    def rows(self, blocks: Iterable[bytes], encoding: str | None = None) -> Iterator[Row]:
        parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler = self.start
        parser.EndElementHandler = self.end
        parser.CharacterDataHandler = self.characters
        for piece in small_pieces(blocks):
            checkpoint()
            parser.Parse(piece)
            ready, self.ready = self.ready, []
            for rows in ready:
                yield from rows
            if self.finished:
                return
        raise failures.damaged()


def small_pieces(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """A parser holds up other threads, and cannot be cancelled, until it is through a piece."""
    for block in blocks:
        for start in range(0, len(block), _PIECE_BYTES):
            yield block[start : start + _PIECE_BYTES]


def whole_tags(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only before a tag, so that a search for one misses none."""
    rest = b""
    for block in blocks:
        data = rest + block
        cut = max(data.rfind(b"<"), 0)
        yield data[:cut]
        rest = data[cut:]
        limits.check_row_bytes(len(rest))
    yield rest


def attributes_of(tag: bytes) -> dict[str, str]:
    """Those of one opening tag, found by a search."""
    found: dict[str, str] = {}
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda _, attributes: found.update(attributes)
    parser.Parse(tag)
    return found
