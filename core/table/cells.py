"""Pick rows out of a column's cells."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Flags, Floats, Ints
from core.read.grid import CODED_TEXT, Cells, Value
from core.read.packing import spelled, unpacked

_JOINED_QUICKLY = 1_000_000  # bytes


def filled_cells(cells: Cells, size: int) -> Flags:
    if cells.texts is not None and not cells.texts.null_count:
        return np.ones(size, bool)
    filled = np.zeros(size, bool) if cells.numbers is None else ~np.isnan(cells.numbers)
    if cells.texts is not None and cells.texts.null_count < size:
        filled |= pc.is_valid(cells.texts).combine_chunks().to_numpy(zero_copy_only=False)
    return filled


def take_cells(cells: Cells, rows: Ints) -> Cells:
    """-1 gives a blank."""
    numbers = None if cells.numbers is None else take_values(cells.numbers, rows)
    texts = None if cells.texts is None else cells.texts.take(pa.array(rows, mask=rows < 0))
    return Cells(numbers, texts, None if cells.widths is None else cells.widths[rows])


def take_values(values: Floats, rows: Ints) -> Floats:
    taken = values[rows]
    taken[rows < 0] = np.nan
    return taken


def texts_at(cells: Cells, rows: Ints) -> list[str | None]:
    """For a few rows. Arrow's own `take` first joins all of the column's chunks."""
    if cells.widths is not None and cells.numbers is not None:
        others = cells.texts and pa.chunked_array([_texts_at(cells.texts, rows)])
        cells = unpacked(Cells(cells.numbers[rows], others, cells.widths[rows]))
        return [] if cells.texts is None else list(cells.texts.to_pylist())
    return [] if cells.texts is None else list(_texts_at(cells.texts, rows).to_pylist())


def _texts_at(texts: pa.ChunkedArray, rows: Ints) -> pa.Array:
    if texts.num_chunks == 1 or texts.nbytes < _JOINED_QUICKLY:
        return texts.take(rows).cast(pa.string()).combine_chunks()
    return pa.array([texts[row].as_py() for row in rows.tolist()], pa.string())


def value_at(cells: Cells, row: int) -> Value | None:
    if cells.numbers is not None and not np.isnan(number := cells.numbers[row]):
        return float(number) if cells.widths is None else spelled(number, int(cells.widths[row]))
    return None if cells.texts is None else cells.texts[row].as_py()


def cut(cells: Cells, rows: Ints | slice) -> Cells:
    """Without the heading, a column often turns out to be all numbers or all texts."""
    if not isinstance(rows, slice):
        spelled_out = replace(cells, texts=cells.texts and cells.texts.cast(pa.string()))
        cells, rows = take_cells(spelled_out, rows), slice(None)
    part = cells.sliced(rows)
    numbers, texts = part.numbers, part.texts
    has_numbers = numbers is not None and not (
        np.isnan(numbers[:1]).all() and np.isnan(numbers).all()
    )
    return Cells(
        numbers if has_numbers else None,
        None if texts is None or texts.null_count == len(texts) else _without_spare_texts(texts),
        part.widths if has_numbers else None,
    )


def _without_spare_texts(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """The first and last chunks of coded text still list the headings and notes that were cut."""
    if texts.type != CODED_TEXT:
        return texts
    chunks = [chunk for chunk in texts.chunks if len(chunk)]
    for end in {0, len(chunks) - 1}:
        codes, listed = chunks[end].indices, chunks[end].dictionary
        if chunks[end].offset:
            used = pc.dictionary_encode(codes)
            codes, listed = used.indices, listed.take(used.dictionary)
        else:  # a reader lists texts as they first appear, so the spare ones come last
            highest = pc.max(codes).as_py()
            listed = listed[: 0 if highest is None else highest + 1]
        chunks[end] = pa.DictionaryArray.from_arrays(codes, listed, safe=False)
    return pa.chunked_array(chunks)
