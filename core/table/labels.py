"""A column as labels, in which "North", "north" and "North " are one."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Flags, Ints, freeze
from core.jobs import CORES, in_parallel
from core.read.grid import CODED_TEXT, Cells
from core.read.packing import unpacked
from core.records import record

BLANK = "(blank)"
_WORTH_A_CORE = 400_000  # rows


@record(eq=False)
class Labels:
    codes: Ints  # each row's place in `names`
    names: pa.Array  # distinct, in order of first appearance; an empty cell is BLANK
    respelled: tuple[str, ...] = ()  # the names that stand for more than one spelling

    def __post_init__(self) -> None:
        freeze(self.codes)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def keys(self) -> pa.Array:
        return keys_of(self.names)

    @cached_property
    def blank_code(self) -> int:
        return self.code_of(BLANK)

    def code_of(self, name: str) -> int:
        """-1 if no label is spelled exactly so."""
        return int(pc.index(self.names, name).as_py())

    def name(self, code: int) -> str:
        return str(self.names[code].as_py())

    def take(self, rows: Ints | slice) -> "Labels":
        return replace(self, codes=self.codes[rows])

    def take_or_blank(self, rows: Ints) -> "Labels":
        """-1 gives a blank."""
        if rows.min(initial=0) >= 0:
            return self.take(rows)
        labels = self
        if self.blank_code < 0:
            labels = replace(self, names=pa.concat_arrays([self.names, pa.array([BLANK])]))
        codes = labels.codes[rows].astype(np.int32, copy=False)
        codes[rows < 0] = labels.blank_code
        return replace(labels, codes=codes)

    def among(self, wanted: tuple[str, ...]) -> Flags:
        """Which names are wanted, however they are spelled."""
        keys = keys_of(_single_spaced(pa.array(wanted, pa.string())))
        return np.asarray(pc.is_in(self.keys, keys))


def read_labels(cells: Cells, size: int) -> Labels:
    codes, spellings = _distinct(unpacked(cells), size)
    if cells.texts is None and cells.widths is None:  # stored numbers have one spelling each
        return Labels(codes, pc.if_else(pc.equal(spellings, ""), BLANK, spellings))
    spellings = _single_spaced(spellings)
    merged = pc.dictionary_encode(keys_of(spellings))
    if len(merged.dictionary) == len(spellings):
        return Labels(codes, spellings)

    # Spellings that differ only in spacing pool their rows before the commonest is picked.
    label, alike = merged.indices.to_numpy(), pc.dictionary_encode(spellings).indices.to_numpy()
    rows = np.bincount(alike, np.bincount(codes, minlength=len(label)))[alike]
    order = np.lexsort((-rows, label))
    names = spellings.take(order[np.flatnonzero(np.diff(label[order], prepend=-1))])
    several = names.filter(np.bincount(label) > 1).to_pylist()
    return Labels(label[codes], names, tuple(name for name in several if name != BLANK))


def keys_of(names: pa.Array) -> pa.Array:
    """Equal for names that differ only in letter case or Unicode form."""
    if pc.all(pc.string_is_ascii(names)).as_py() is not False:
        return pc.ascii_lower(names)
    lower = pc.utf8_lower(pc.utf8_normalize(names, "NFKD"))
    return pc.replace_substring(pc.replace_substring(lower, "ß", "ss"), "ς", "σ")


def _single_spaced(texts: pa.Array) -> pa.Array:
    untidy = pc.match_substring_regex(texts, r"^$|^ | $|  |[^ -~]")
    if not pc.any(untidy).as_py():
        return texts
    texts = pc.replace_substring_regex(texts, r"[\x{200b}\x{200e}\x{200f}\x{feff}]", "")
    texts = pc.utf8_trim(pc.replace_substring_regex(texts, r"[\s\p{Z}]+", " "), " ")
    return pc.if_else(pc.equal(texts, ""), BLANK, texts)


def _distinct(cells: Cells, size: int) -> tuple[Ints, pa.Array]:
    texts = cells.texts
    if cells.numbers is not None:
        stored = pc.dictionary_encode(pa.array(cells.numbers + 0.0, from_pandas=True))
        numerals = _numerals(stored.dictionary)
        if texts is None:
            texts = pa.chunked_array([pa.DictionaryArray.from_arrays(stored.indices, numerals)])
        else:
            texts = pc.coalesce(texts.cast(pa.string()), numerals.take(stored.indices))
    if texts is None or not size:
        return np.zeros(size, np.int32), pa.array([""])
    if texts.type != CODED_TEXT:
        share = max(-(-size // CORES), _WORTH_A_CORE)
        shares = [texts.slice(start, share) for start in range(0, size, share)]
        texts = pa.chunked_array(list(in_parallel(_encoded, shares)))
    return _united(texts.chunks, size)


def _united(chunks: list[pa.DictionaryArray], size: int) -> tuple[Ints, pa.Array]:
    """Arrow's own way would hold two more copies of the codes."""
    blank = [pa.array([""])] if any(each.null_count for each in chunks) else []
    if len(chunks) == 1 and not blank:
        return chunks[0].indices.to_numpy(), chunks[0].dictionary
    pooled = pc.dictionary_encode(pa.concat_arrays([*(e.dictionary for e in chunks), *blank]))
    places, codes = pooled.indices.to_numpy(), np.empty(size, np.int32)
    row = first = 0
    for chunk in chunks:
        own = pc.fill_null(chunk.indices, len(places) - 1 - first).to_numpy()
        places[first:].take(own, out=codes[row : row + len(own)], mode="clip")
        row, first = row + len(own), first + len(chunk.dictionary)
    return codes, pooled.dictionary


def _encoded(texts: pa.ChunkedArray) -> pa.DictionaryArray:
    return pc.dictionary_encode(texts).combine_chunks()


def _numerals(numbers: pa.Array) -> pa.Array:
    """Whole numbers in full: an article number must not turn into 4.0123e+12."""
    whole = pc.and_(pc.equal(pc.floor(numbers), numbers), pc.less(pc.abs(numbers), 1e18))
    integers = pc.if_else(whole, numbers, 0.0).cast(pa.int64(), safe=False)
    return pc.if_else(whole, integers.cast(pa.string()), numbers.cast(pa.string()))
