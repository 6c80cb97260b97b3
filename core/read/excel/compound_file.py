"""The container that old Office files and password-protected new ones share."""

import re
import struct
from contextlib import suppress

from core.read import failures
from core.regexes import regex

# The record that starts a workbook, perhaps the one for write protection, then the password's.
_ENCRYPTED_START = regex(
    rb"\x09\x08(?:\x10\0..\x05\0.{12}|\x08\0..\x05\0.{4})(?:\x86\0\0\0)?\x2f\0", re.DOTALL
)
_OTHER_STREAMS = {
    "WordDocument": "a Word document",
    "PowerPoint Document": "a PowerPoint presentation",
    "__properties_version1.0": "a saved e-mail",
}
_HEADER = struct.Struct("<30xH16xi4xIi4xi4x")
_ENTRY = struct.Struct("<64sH50xiI4x")
_MINI_SECTOR = 64


def check(content: bytes) -> None:
    """Name the cause, unless this is an xls workbook that needs no password."""

    def has(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in content

    if has("EncryptedPackage") or _ENCRYPTED_START.search(content):
        raise failures.password()
    if not (has("Workbook") or has("Book")):
        for stream, what in _OTHER_STREAMS.items():
            if has(stream):
                raise failures.not_a_spreadsheet(what)


def workbook_pieces(content: bytes) -> list[slice]:
    """Where the workbook's stream lies in the file, in order; nowhere, if it is not found."""
    with suppress(struct.error, LookupError):  # calamine is the judge of what is damaged
        return _workbook_pieces(content)
    return []


def _workbook_pieces(content: bytes) -> list[slice]:
    shift, first_entries, smallest, first_mini_table, next_list = _HEADER.unpack_from(content)
    size = {9: 512, 12: 4_096}[shift]

    def places(sectors: list[int]) -> list[slice]:
        return [slice((sector + 1) * size, (sector + 2) * size) for sector in sectors]

    def read(sectors: list[int]) -> bytes:
        return b"".join(content[place] for place in places(sectors))

    listed = _integers(content[_HEADER.size : 512])
    while next_list >= 0 and len(listed) * size < len(content):
        *more, next_list = _integers(read([next_list])) or [-1]
        listed += more
    table = _integers(read([sector for sector in listed if sector >= 0]))
    directory = read(_chain(table, first_entries))
    entries = list(_ENTRY.iter_unpack(directory[: len(directory) // _ENTRY.size * _ENTRY.size]))
    streams = {
        name[: max(length - 2, 0)].decode("utf-16-le", "replace").lower(): (first, stream_size)
        for name, length, first, stream_size in reversed(entries)
    }
    first, stream_size = streams.get("workbook") or streams["book"]
    if stream_size >= smallest:
        return places(_chain(table, first))
    # A short stream lies in small sectors, within a stream that the first entry names.
    holder = places(_chain(table, entries[0][2]))
    small = _chain(_integers(read(_chain(table, first_mini_table))), first)
    starts = (holder[at // size].start + at % size for at in (_MINI_SECTOR * n for n in small))
    return [slice(start, start + _MINI_SECTOR) for start in starts]


def _integers(data: bytes) -> list[int]:
    return list(struct.unpack_from(f"<{len(data) // 4}i", data))


def _chain(table: list[int], sector: int) -> list[int]:
    """Each sector's entry in the table is the next one, or negative at the end."""
    sectors: list[int] = []
    while sector >= 0 and len(sectors) < len(table):
        sectors.append(sector)
        sector = table[sector]
    return sectors
