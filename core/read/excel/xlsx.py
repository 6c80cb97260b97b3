"""Excel workbooks: finds the parts, and cuts a sheet's XML at row ends into bands."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO

import pyarrow as pa

from core.arrays import Ints
from core.jobs import checkpoint
from core.read import arrow_arrays, date_cells, failures, limits
from core.read.excel.placeholder_zeros import Suspicion
from core.read.excel.tag_scanner import Tags, runs
from core.read.excel.xlsx_cells import Context, formula_results, parse_rows
from core.read.excel.xlsx_structure import has_formulas, hidden_rows_of, structure_of
from core.read.grid import Grid
from core.read.reader import Bands, Reader, Request
from core.read.zip_package import Package
from core.records import record
from core.regexes import regex

_ROW_NUMBER = regex(rb"""<row\b[^>]*?\sr=["'](\d+)""")


@record
class _Workbook:
    sheet_parts: dict[str, str]
    strings_part: str | None
    style_kinds: Ints
    from_1904: bool
    suspicion: Suspicion | None


def reader(package: Package) -> Reader:
    roots = dict(package.relations("").values())
    main = roots.get("officeDocument", "xl/workbook.xml")
    relations = package.relations(main)
    if not relations:
        raise failures.damaged()
    parts: dict[str, str] = {}
    visible: dict[str, bool] = {}
    settings: dict[str, str] = {}
    has_filters = False
    for tag, element in package.elements(main):
        if tag in ("workbookPr", "calcPr"):
            settings |= element.attrib
        elif tag == "definedName":
            has_filters |= element.get("name", "").endswith("_FilterDatabase")
        elif tag == "sheet":
            link = next((value for key, value in element.items() if key.endswith("}id")), "")
            kind, part = relations.get(link, ("", ""))
            if kind == "worksheet":
                parts[element.attrib["name"]] = part
                visible[element.attrib["name"]] = element.get("state", "visible") == "visible"
    present = {kind: part for kind, part in relations.values() if package.has(part)}
    style_kinds, indent_by_style = _styles(package, present.get("styles"))
    workbook = _Workbook(
        parts,
        present.get("sharedStrings"),
        style_kinds,
        from_1904=settings.get("date1904") in ("1", "true"),
        suspicion=Suspicion.of(settings),
    )
    return Reader(
        visible,
        partial(_bands, workbook),
        lambda file, sheet: structure_of(Package(file), parts[sheet], indent_by_style),
        lambda file, sheet: hidden_rows_of(Package(file), parts[sheet], has_filters),
    )


def _styles(package: Package, part: str | None) -> tuple[Ints, dict[int, int]]:
    """Each style's kind of date, and the indents of those that have one."""
    indents: dict[int, int] = {}
    codes: dict[int, str | None] = {}
    format_ids: list[int] = []
    for tag, element in package.elements(part) if part else ():
        if tag == "numFmts":
            codes = {int(entry.attrib["numFmtId"]): entry.get("formatCode") for entry in element}
        elif tag == "cellXfs":
            format_ids = [int(style.get("numFmtId", 0)) for style in element]
            indents = {
                place: int(indent)
                for place, style in enumerate(element)
                for alignment in style
                if (indent := alignment.get("indent", "").lstrip("0")).isdecimal()
            }
    return date_cells.style_kinds(format_ids, codes), indents


def _bands(workbook: _Workbook, file: BinaryIO, request: Request) -> Bands:
    package = Package(file)
    strings = _SharedStrings(package, workbook.strings_part)
    part = workbook.sheet_parts[request.sheet]
    blocks, size = package.xml_blocks(part, report=True), package.size_of(part)

    def band(xml: bytearray, context: Context) -> Grid:
        return replace(parse_rows(xml, context), share=len(xml) / size)

    context = Context(strings.take, workbook.style_kinds, workbook.from_1904, workbook.suspicion)
    for place, xml in enumerate(runs(blocks, b"sheetData", b"row")):
        yield partial(band, xml, context)
        # Or a short last band, in which real results all happen to be zero, would be suspect.
        if place == 0 and context.suspicion and has_formulas(xml):
            suspicion = context.suspicion.having_seen(*formula_results(xml, context))
            context = replace(context, suspicion=suspicion)
        context = replace(context, row_before=_last_row_number(xml, context.row_before))


def _last_row_number(xml: bytearray, row_before: int) -> int:
    """A row need not state its number, and then follows the one before."""
    start, unnumbered = len(xml), 0
    while (start := xml.rfind(b"<row", 0, start)) >= 0:
        if stated := _ROW_NUMBER.match(xml, start):
            return int(stated[1]) + unnumbered
        unnumbered += 1
    return row_before + unnumbered


class _SharedStrings:
    """The workbook's list of texts, parsed once for all bands and only as far as they need."""

    def __init__(self, package: Package, part: str | None) -> None:
        self._runs: Iterator[bytearray] = (
            runs(package.xml_blocks(part), b"sst", b"si") if part else iter(())
        )
        self._texts = arrow_arrays.strings([])
        self._turn = threading.Lock()

    def take(self, positions: Ints) -> pa.Array:
        needed = int(positions.max(initial=-1)) + 1
        with self._turn:
            if needed > len(self._texts):
                self._extend(needed)
        return arrow_arrays.take(self._texts, positions)

    def _extend(self, needed: int) -> None:
        pieces, count, size = [self._texts], len(self._texts), self._texts.nbytes
        for xml in self._runs:
            tags = Tags(xml)
            pieces.append(tags.rich_texts(tags.named(b"si")))
            count, size = count + len(pieces[-1]), size + pieces[-1].nbytes
            limits.check_bytes(size, limits.MAX_WHOLE_BYTES)
            if count >= max(needed, 2 * len(self._texts)):  # doubling keeps the copying linear
                break
        self._texts = pa.concat_arrays(pieces)
        if count < needed:
            checkpoint()  # a cancelled job also ends the list early
            raise failures.damaged()
