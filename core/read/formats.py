"""Tells the kind of a file from its content, and loads only the code for that kind."""

import codecs
import re
from typing import BinaryIO

from core.problems import Problem
from core.read import failures
from core.read.reader import Reader
from core.regexes import regex

_HEAD_BYTES = 8_192
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_UNICODE_MARKS = (b"\xff\xfe", b"\xfe\xff")
_CONTROL_BYTES = regex(rb"[\x01-\x08\x0e-\x19\x1c]")
_WEB_PAGE = regex(rb"<(!doctype html|html|head|body|table|meta|style|div|form)[\s>]", re.IGNORECASE)
_PARQUET = regex(rb"PAR1[\x15\x19]")
_PACKED_WEB_PAGE = regex(rb"\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,20}?MIME-Version:", re.I)
_ARCHIVE = "a compressed archive"
_OTHER_KINDS = {
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM....\0\0\0\0": "a picture",
    rb"RIFF....WEBP|....ftyp(hei|avif|mif1)": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd": _ARCHIVE,
    rb"\{\\rtf": "a Word document",
    rb"SQLite format 3\0": "a database",
}


def reader_for(file: BinaryIO) -> Reader:
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    if len(head) < _HEAD_BYTES and not head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        raise failures.empty()
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_reader(file)
    if head.startswith(_COMPOUND_FILE):
        from core.read.excel import xls

        return xls.reader(file)
    if _PARQUET.match(head):
        from core.read import parquet

        return parquet.reader(file)
    if _PACKED_WEB_PAGE.match(head.removeprefix(codecs.BOM_UTF8)):
        from core.read.markup import mhtml

        return mhtml.reader(file)
    for signature, what in _OTHER_KINDS.items():
        if re.match(signature, head, re.DOTALL):
            raise _archive() if what == _ARCHIVE else failures.not_a_spreadsheet(what)
    return _text_reader(file, head)


def _zipped_reader(file: BinaryIO) -> Reader:
    from core.read.zip_package import Package

    package = Package(file)
    if package.has("content.xml") or package.has("encrypted-package"):
        from core.read.markup import ods

        return ods.reader(package)
    if package.has("word/document.xml"):
        raise failures.not_a_spreadsheet("a Word document")
    if package.has("ppt/presentation.xml"):
        raise failures.not_a_spreadsheet("a PowerPoint presentation")
    if package.has("index/document.iwa"):
        raise Problem(
            "This is an Apple Numbers file.", "In Numbers, choose File, Export To, Excel."
        )
    if not (package.has("_rels/.rels") or package.has("xl/workbook.xml")):
        raise _archive()
    if package.has("xl/workbook.bin"):
        from core.read.excel import xlsb

        return xlsb.reader(package)
    from core.read.excel import xlsx

    return xlsx.reader(package)


def _text_reader(file: BinaryIO, head: bytes) -> Reader:
    if not head.strip(b"\0"):  # space was set aside, but the copy never arrived
        raise failures.damaged()
    if (
        not head.startswith(_UNICODE_MARKS)
        and len(_CONTROL_BYTES.findall(head)) > 1 + len(head) / 50
    ):
        raise failures.not_a_spreadsheet("some other kind of file")
    start = head.replace(b"\0", b"").lstrip(b" \t\r\n\xef\xbb\xbf\xff\xfe")
    if start.startswith(b"<"):
        if re.search(rb"<(\w+:)?Workbook\s", start) and b"<html" not in start:
            from core.read.markup import xml2003

            return xml2003.reader(file)
        if _WEB_PAGE.search(start):
            from core.read.markup import html_tables

            return html_tables.reader(file)
        if start.startswith(b"<?xml"):
            raise failures.not_a_spreadsheet("an XML file")
    from core.read.text import delimited

    return Reader({"": True}, delimited.bands)


def _archive() -> Problem:
    return Problem(
        "This is a zip or other compressed archive, not a spreadsheet.",
        "Unpack it first, then open the spreadsheet inside.",
    )
