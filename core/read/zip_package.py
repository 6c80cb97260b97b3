"""The parts of a zipped workbook, unpacked in memory and within the limits."""

import codecs
import posixpath
import struct
import threading
import zipfile
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO
from xml.etree import ElementTree

from isal import isal_zlib

from core.jobs import checkpoint
from core.read import failures, limits
from core.read.markup.xml_stream import small_pieces

BLOCK_BYTES = 2**22
_PACKED_BYTES = 2**19
# How an XML part starts if it is not in UTF-8: with a byte-order mark, or else with "<".
_UTF_16 = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"<\0": "utf-16-le", b"\0<": "utf-16-be"}
_LOCAL_HEADER = struct.Struct("<26xHH")


class Package:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._turn = threading.Lock()
        with zipfile.ZipFile(file) as archive:
            self._parts = {_key(part.filename): part for part in archive.infolist()}

    def has(self, name: str) -> bool:
        return _key(name) in self._parts

    def size_of(self, name: str) -> int:
        """Once unpacked."""
        return self._parts[_key(name)].file_size

    def blocks(self, name: str, *, report: bool = False) -> Iterator[bytes]:
        """A part's bytes, a block at a time. Other threads may read other parts meanwhile."""
        part = self._parts[_key(name)]
        if part.flag_bits & 1:
            raise failures.password()
        limits.check_packing(part.compress_size, part.file_size)
        size = checksum = 0
        for block in self._unpacked(part):
            size += len(block)
            if size > part.file_size:
                raise failures.damaged()
            checksum = isal_zlib.crc32(block, checksum)
            checkpoint(size / part.file_size if report and size else None)
            yield block
        if checksum != part.CRC:
            raise failures.damaged()

    def xml_blocks(self, name: str, *, report: bool = False) -> Iterator[bytes]:
        """An XML part as UTF-8."""
        blocks = self.blocks(name, report=report)
        first = next(blocks, b"")
        encoding = _UTF_16.get(first[:2])
        blocks = chain([first], blocks)
        yield from map(str.encode, codecs.iterdecode(blocks, encoding)) if encoding else blocks

    def elements(self, name: str) -> Iterator[tuple[str, ElementTree.Element]]:
        """The elements of a small XML part as each ends, named without their namespace."""
        limits.check_bytes(self.size_of(name), limits.MAX_INDEX_BYTES)
        parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser()
        # Newer versions of expat hold some elements back until the parser is closed.
        for block in chain(small_pieces(self.blocks(name)), [None]):
            if block is None:
                parser.close()
            else:
                parser.feed(block)
            for *_, element in parser.read_events():
                if isinstance(element, ElementTree.Element):
                    yield element.tag.rpartition("}")[2], element

    def relations(self, name: str) -> dict[str, tuple[str, str]]:
        """The kind and name of each part that this one refers to, by id."""
        folder, file_name = posixpath.split(name)
        listing = f"{folder}/_rels/{file_name}.rels"
        return {
            element.attrib["Id"]: (
                element.attrib["Type"].rpartition("/")[2],
                _key(posixpath.join(folder, element.attrib["Target"])),
            )
            for tag, element in (self.elements(listing) if self.has(listing) else ())
            if tag == "Relationship"
        }

    def _unpacked(self, part: zipfile.ZipInfo) -> Iterator[bytes]:
        if part.compress_type == zipfile.ZIP_STORED:
            yield from self._packed(part)
            return
        # zipfile's own inflater would take longer than all the rest of reading a sheet.
        inflater = isal_zlib.decompressobj(-15)
        for packed in self._packed(part):
            while block := inflater.decompress(packed, BLOCK_BYTES):
                yield block
                packed = inflater.unconsumed_tail

    def _packed(self, part: zipfile.ZipInfo) -> Iterator[bytes]:
        header = self._bytes_at(part.header_offset, _LOCAL_HEADER.size)
        start = part.header_offset + len(header) + sum(_LOCAL_HEADER.unpack(header))
        for done in range(0, part.compress_size, _PACKED_BYTES):
            yield self._bytes_at(start + done, min(_PACKED_BYTES, part.compress_size - done))

    def _bytes_at(self, position: int, count: int) -> bytes:
        with self._turn:
            self._file.seek(position)
            found = self._file.read(count)
        if len(found) < count:
            raise failures.damaged()
        return found


def _key(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/")).lstrip("/").lower()
