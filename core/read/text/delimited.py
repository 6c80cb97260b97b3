"""CSV and its kin: cut at row ends into bands, each parsed by Arrow."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow import csv

from core.arrays import Ints
from core.problems import Answer, Problem, Question
from core.read import limits, packing
from core.read.grid import CODED_TEXT, Cells, Grid
from core.read.reader import Bands, Request
from core.read.text import spaced
from core.read.text.decoding import TWO_BYTE_ENCODINGS, Utf8Blocks
from core.read.text.quotes import (
    CR,
    LF,
    QUOTE,
    STRAY_QUOTE,
    hide_stray_quotes,
    last_row_end,
    line_ends,
    positions_of,
    unquoted,
)
from core.read.text.separator import guess_separator
from core.records import record
from core.regexes import regex

_DECLARATION = regex(rb'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n|\Z)', re.IGNORECASE)
_SAMPLE_BYTES, _SAMPLE_ROWS = 2**16, 2_000
_START_BYTES, _PACKED_FROM = 2**19, 2**22
_FEWEST_PACKED = 2_000  # rows in those first bytes
# Excel's longest cell fits. A quote that stays open for longer is taken as a stray one.
_LONGEST_CELL = 2**17


@record
class _Storage:
    """The columns that are held in less memory than their texts would take."""

    repetitive: frozenset[int] = frozenset()  # each distinct text once, as of dates and regions
    packed: frozenset[int] = frozenset()


def bands(file: BinaryIO, request: Request) -> Bands:
    text = Utf8Blocks(file, request.encoding)
    blocks = iter(text)
    first = next(blocks, b"")
    separator = request.separator
    if declared := _DECLARATION.match(first):
        first = first[declared.end() :]
        separator = separator or declared[1].decode()
    sample = first[:_SAMPLE_BYTES].decode(errors="ignore")
    if len(first) > _SAMPLE_BYTES:
        sample = sample[: sample.rfind("\n") + 1] or sample
    separator = separator or guess_separator(sample)
    if len(separator.encode()) != 1 or separator in '"\r\n\0':
        raise Problem(
            f"“{separator}” cannot be used as a separator.",
            "Choose a comma, a semicolon, a tab or another single sign.",
        )
    blocks, cut_at = chain([first], blocks), separator
    if separator == " ":
        blocks, cut_at = spaced.with_tabs(blocks, sample), "\t"

    def band(rows: bytes, encoding: str, storage: _Storage) -> Grid:
        grid = _parse(rows, cut_at, storage)
        share = len(rows) / max(text.size, 1)
        grid = replace(grid, separator=separator, encoding=encoding, share=share)
        is_two_byte_guess = request.encoding is None and encoding in TWO_BYTE_ENCODINGS
        if is_two_byte_guess and (text.may_swallow_signs or _may_have_lost_a_bar(grid)):
            raise _which_language(encoding)
        return grid

    storage = None
    for rows in _whole_rows(blocks, cut_at.encode()):
        if storage is None:
            start = rows[: last_row_end(rows[:_START_BYTES], cut_at.encode(), _START_BYTES)] or rows
            sample_grid = _parse(start, cut_at, _Storage())
            # A wide file's bands have too few rows for packing to pay, and are made larger.
            is_wide = len(sample_grid.row_numbers) < _FEWEST_PACKED
            text.block_bytes *= 3 if is_wide else 1
            storage = _storage(sample_grid, packs=text.size >= _PACKED_FROM and not is_wide)
        yield partial(band, rows, text.encoding, storage)


def _may_have_lost_a_bar(band: Grid) -> bool:
    """Of all separators, only the bar's byte can be half of an East Asian letter."""
    counts = band.cell_counts
    return band.separator == "|" and counts is not None and counts.min() < counts.max()


def _which_language(guess: str) -> Question:
    return Question(
        "Which language is this file written in?",
        "The file does not say, and its figures depend on it.",
        "encoding",
        (
            Answer.of(TWO_BYTE_ENCODINGS[guess], "encoding", guess),
            Answer.of("English or Western European", "encoding", "cp1252"),
        ),
    )


def _storage(start: Grid, packs: bool) -> _Storage:
    samples = {
        index: cells.texts.chunk(0)[:_SAMPLE_ROWS]
        for index, cells in start.columns.items()
        if cells.texts
    }
    varied = {index for index, texts in samples.items() if 2 * len(texts.unique()) > len(texts)}
    figures = {index for index in varied if packs and packing.is_worth_packing(samples[index])}
    return _Storage(frozenset(samples.keys() - varied), frozenset(figures))


def _whole_rows(blocks: Iterator[bytes], separator: bytes) -> Iterator[bytes]:
    """Runs of rows that end in a line end outside any quoted cell."""
    rest = b""
    for block in blocks:
        data = rest + block
        cut = last_row_end(data, separator, len(data) - _LONGEST_CELL)
        if cut:
            yield data[:cut]
        rest = data[cut:]
        limits.check_row_bytes(len(rest))
    rest = rest.removesuffix(b"\x1a")  # the end-of-file mark of old exports
    yield rest if rest.endswith((b"\n", b"\r")) else rest + b"\n"


def _parse(data: bytes, separator: str, storage: _Storage) -> Grid:
    repetitive = storage.repetitive
    data = hide_stray_quotes(data, separator.encode())
    first_line = re.match(rb"[^\r\n]*", data)
    width = 1 + first_line[0].count(separator.encode()) if first_line else 1
    if width > limits.MAX_SPREAD:  # Arrow fills even an empty line with blanks
        limits.check_spread(width * max(data.count(b"\n"), data.count(b"\r")), len(data))
    try:
        table = _read_even_rows(data, separator, min(width, 1_000), repetitive)
        cell_counts: Ints = np.broadcast_to(np.int16(table.num_columns), table.num_rows)
    except pa.ArrowInvalid:
        padded, cell_counts = _pad_rows(data, ord(separator))
        table = _read_even_rows(padded, separator, int(cell_counts.max()), repetitive)
    has_strays = STRAY_QUOTE in data
    columns = {}
    for index, texts in enumerate(table.columns):
        if texts.null_count < len(texts):
            shown = _show_stray_quotes(texts) if has_strays else texts
            is_packed = index in storage.packed and shown.num_chunks == 1
            columns[index] = packing.packed(shown.chunk(0)) if is_packed else Cells(None, shown)
    return Grid(np.arange(1, table.num_rows + 1), columns, cell_counts=cell_counts)


def _show_stray_quotes(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    from pyarrow import compute

    shown = compute.replace_substring(texts.cast(pa.string()), STRAY_QUOTE, '"')
    return shown.dictionary_encode() if texts.type == CODED_TEXT else shown


def _read_even_rows(
    data: bytes, separator: str, width: int, repetitive: frozenset[int]
) -> pa.Table:
    names = [str(index) for index in range(width)]
    return csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(delimiter=separator, newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types={
                name: CODED_TEXT if int(name) in repetitive else pa.string() for name in names
            },
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )


def _pad_rows(data: bytes, separator: int) -> tuple[bytes, Ints]:
    """Bring every row to the width of the widest, which is all that Arrow accepts.

    Also gives the number of cells that each row had.
    """
    codes = np.frombuffer(data, np.uint8)
    quotes = positions_of(data, QUOTE)
    ends = unquoted(line_ends(data), quotes)
    separators = unquoted(positions_of(data, separator), quotes)
    counts = np.diff(np.searchsorted(separators, ends), prepend=0)
    width = int(counts.max()) + 1
    limits.check_shape(len(ends), width)
    limits.check_spread(len(ends) * width, len(ends) + len(separators))
    padded = np.insert(codes, np.repeat(ends, width - 1 - counts), separator).tobytes()
    cell_counts = (counts + 1).astype(np.int16)
    # Arrow, too, takes an empty line as a full row of blanks.
    cell_counts[np.isin(codes.take(ends - 1, mode="clip"), (CR, LF))] = width
    return padded, cell_counts
