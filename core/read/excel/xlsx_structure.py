"""The formulas, merged cells, tables, indents and hidden rows of an xlsx sheet."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from itertools import chain
from xml.etree.ElementTree import ParseError

from core.read.letters import column_index
from core.read.markup.xml_stream import whole_tags
from core.read.structure import MOST_ROWS, Block, Cell, Structure, WrittenFormula
from core.read.zip_package import Package
from core.regexes import regex

_MOST_BYTES = 2**21  # of the sheet's XML
_PREFIX = regex(rb"<(\w+:)sheetData")
_PLACE = regex(r"\$?([A-Za-z]{1,3})\$?(\d{1,9})")
_ATTRIBUTE = regex(rb"""(\w+)=["']([^"']*)""")
_FORMULA = regex(rb"<c\s([^<>]*)>\s*<f\b([^<>]*?)(?:/>|>([^<]*))")
_TEXT_CELL = regex(rb"""<c\s([^<>]*\bt=["'](?:s|str|inlineStr)["'][^<>]*)>""")
_OUTLINED_ROW = regex(rb"<row\s([^<>]*outlineLevel[^<>]*)>")
_HIDDEN_ROW = regex(rb"""<(?:\w+:)?row\s([^<>]*\bhidden=["'](?:1|true)[^<>]*)>""")
_MERGED = regex(rb"<mergeCell\s([^<>]*)>")


def structure_of(package: Package, part: str, indent_by_style: Mapping[int, int]) -> Structure:
    """Merged cells are listed after the last row, so those of a long sheet are not found."""
    xml = _start_of(package, part)
    merged = (_block(_attributes(tag).get("ref", "")) for tag in _MERGED.findall(xml))
    return Structure(
        _formulas(xml) if has_formulas(xml) else {},
        tuple(filter(None, merged)),
        tuple(_tables(package, part)),
        _indents(xml, indent_by_style) if indent_by_style else {},
        _outline_levels(xml) if b"outlineLevel" in xml else {},
    )


def has_formulas(xml: bytes | bytearray) -> bool:
    """One letter is found far sooner than two, and most sheets have no other f among the cells."""
    letter = xml.find(b"f", max(xml.find(b"<row"), 0))
    return letter > 0 and xml.find(b"<f", letter - 1) >= 0


def hidden_rows_of(package: Package, part: str, may_be_filtered: bool) -> Iterator[int]:
    """A long sheet is searched to its end only if it has a filter, or hides an early row."""
    runs = whole_tags(package.xml_blocks(part))
    first = next(runs)
    if not may_be_filtered and b"hidden=" not in first:
        return
    for xml in chain([first], runs):
        for tag in _HIDDEN_ROW.findall(xml) if b"hidden=" in xml else ():
            if number := _count(_attributes(tag), "r"):
                yield number


def _start_of(package: Package, part: str) -> bytes:
    xml = b""
    for block in package.xml_blocks(part):
        xml += block
        if len(xml) >= _MOST_BYTES:
            break
    xml = xml[:_MOST_BYTES]
    prefix = _PREFIX.search(xml, 0, xml.find(b"sheetData") + len(b"sheetData"))
    return xml.replace(b"<" + prefix[1], b"<") if prefix else xml


def _formulas(xml: bytes) -> dict[Cell, WrittenFormula]:
    formulas: dict[Cell, WrittenFormula] = {}
    shared: dict[str, tuple[Cell, str]] = {}
    for cell_tag, formula_tag, written in _FORMULA.findall(xml):
        if (cell := _cell(_attributes(cell_tag).get("r", ""))) is None:
            continue
        if cell.row > MOST_ROWS:
            break
        group = _attributes(formula_tag).get("si") if formula_tag else None
        if written:
            text = unescape(written.decode(errors="replace"))
            formulas[cell] = WrittenFormula(text)
            if group is not None:
                shared[group] = cell, text
        elif group in shared:
            first, text = shared[group]
            formulas[cell] = WrittenFormula(text, cell.row - first.row, cell.column - first.column)
    return formulas


def _tables(package: Package, part: str) -> Iterator[Block]:
    with suppress(ParseError, KeyError):  # the cells can be read without them
        for kind, name in package.relations(part).values():
            for tag, element in package.elements(name) if kind == "table" else ():
                if tag == "table" and (block := _block(element.get("ref", ""))):
                    yield block


def _indents(xml: bytes, indent_by_style: Mapping[int, int]) -> dict[int, int]:
    indents: dict[int, int] = {}
    for attributes in map(_attributes, _TEXT_CELL.findall(xml)):
        indent = indent_by_style.get(_count(attributes, "s"))
        if indent and (cell := _cell(attributes.get("r", ""))):
            indents.setdefault(cell.row, indent)
    return indents


def _outline_levels(xml: bytes) -> dict[int, int]:
    rows = map(_attributes, _OUTLINED_ROW.findall(xml))
    return {_count(row, "r"): level for row in rows if (level := _count(row, "outlineLevel"))}


def _attributes(tag: bytes) -> dict[str, str]:
    return {name.decode(): text.decode(errors="replace") for name, text in _ATTRIBUTE.findall(tag)}


def _count(attributes: Mapping[str, str], name: str) -> int:
    text = attributes.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def _cell(reference: str) -> Cell | None:
    place = _PLACE.fullmatch(reference)
    return Cell(int(place[2]), column_index(place[1])) if place else None


def _block(reference: str) -> Block | None:
    first, _, last = reference.partition(":")
    start, end = _cell(first), _cell(last)
    return Block(*start, *end) if start and end else None
