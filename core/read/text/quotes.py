"""Which quotes of a text file enclose a cell, and which are only part of its text."""

import re
from bisect import bisect_left

import numpy as np

from core.arrays import Ints

QUOTE, CR, LF = b'"\r\n'
STRAY_QUOTE = b"\0"  # free to stand in, as decoded text has none
_NUMBER_CELL = rb"[\r\n%(s)s](?=[^%(s)s\r\n]*\d)[^A-Za-z\"\r\n%(s)s]++[\r\n%(s)s]"


def last_row_end(data: bytes, separator: bytes, before: int) -> int:
    """Just past the last line end that is outside quotes; 0 if there is none."""
    opens, closes = _quoted_cells(data, separator)
    while before > 0:
        end = data.rfind(b"\n", 0, before)
        end = max(end, data.rfind(b"\r", end + 1, before))
        cell = bisect_left(opens, end) - 1
        if cell < 0 or closes[cell] < end:
            return end + (2 if data[end : end + 2] == b"\r\n" else 1)
        before = int(opens[cell])
    return 0


def _quoted_cells(data: bytes, separator: bytes) -> tuple[Ints, Ints]:
    """Where quotes open and close."""
    quotes = positions_of(data, QUOTE)
    if _are_orderly(data, quotes, separator):
        return quotes[:-1:2], quotes[1::2]
    spans = [cell.span() for cell in _quote_pattern(separator).finditer(data) if cell[1]]
    edges = np.array(spans, np.int64).reshape(-1, 2)
    return edges[:, 0], edges[:, 1] - 1


def _are_orderly(data: bytes, quotes: Ints, separator: bytes) -> bool:
    """Whether quotes stand only around whole cells, and doubled within them."""
    if not len(quotes):
        return True
    is_edge = np.zeros(256, np.bool_)
    is_edge[[QUOTE, CR, LF, separator[0]]] = True
    codes = np.frombuffer(data, np.uint8)
    return bool(
        is_edge.take(codes.take(quotes[::2] - 1, mode="clip")).all()
        and is_edge.take(codes.take(quotes[1::2] + 1, mode="clip")).all()
    )


def _quote_pattern(separator: bytes) -> re.Pattern[bytes]:
    """Matches a properly quoted cell, with group 1 set, or else one stray quote."""
    plain = rb"[^\r\n%s]" % re.escape(separator)
    return re.compile(rb'"(?:(?<!%s")((?:[^"]++|"")*+" *+)(?!%s))?' % (plain, plain))


def hide_stray_quotes(data: bytes, separator: bytes) -> bytes:
    """Hide stray quotes from the parser, so that they swallow no rows."""
    quotes = positions_of(data, QUOTE)
    if len(quotes) % 2 or not _are_orderly(data, quotes, separator):
        data = _quote_pattern(separator).sub(lambda cell: cell[0] if cell[1] else STRAY_QUOTE, data)
        quotes = positions_of(data, QUOTE)
    strays = _chance_pairs(data, quotes, separator) if len(quotes) else []
    if not strays:
        return data
    codes = np.frombuffer(data, np.uint8).copy()
    codes[strays] = STRAY_QUOTE[0]
    return codes.tobytes()


def _chance_pairs(data: bytes, quotes: Ints, separator: bytes) -> list[int]:
    """Stray quotes on different lines, such as `"Big pipe` and `Pipe 6"`, look like one cell's.

    They are stray where the lines are full rows by themselves, with a number as a cell. If they
    would also make one full row together, that number must stand between the quotes.
    """
    ends = line_ends(data)
    is_enclosed = np.searchsorted(quotes, ends) % 2 == 1
    if not is_enclosed.any():
        return []
    # A doubled quote within a cell neither closes nor opens it.
    goes_on = quotes[2::2] == quotes[1:-1:2] + 1
    opens, closes = quotes[::2][np.append(True, ~goes_on)], quotes[1::2][np.append(~goes_on, True)]
    firsts, lasts = np.searchsorted(ends, opens), np.searchsorted(ends, closes)
    on_one_line = firsts == lasts
    separators = positions_of(data, separator[0])

    def per_line(ends: Ints, quotes: Ints) -> Ints:
        return np.diff(np.searchsorted(unquoted(separators, quotes), ends), prepend=0)

    in_row = per_line(ends[~is_enclosed], quotes)
    in_line = per_line(ends, np.column_stack([opens, closes])[on_one_line].ravel())
    rows = np.cumsum(~is_enclosed) - ~is_enclosed  # to which each line belongs
    whole_lines = in_row[np.bincount(rows) == 1]
    usual = np.bincount(whole_lines[whole_lines > 0], minlength=1).argmax()
    is_full = (in_line == usual) & (usual > 0)
    number = re.compile(_NUMBER_CELL % {b"s": re.escape(separator)})
    strays: list[int] = []
    for cell in np.flatnonzero(~on_one_line & is_full[firsts] & is_full[lasts]):
        lines = slice(firsts[cell], lasts[cell] + 1)
        are_rows = 2 * is_full[lines].sum() > np.count_nonzero(in_line[lines])
        start, end = opens[cell], closes[cell]
        if in_row[rows[firsts[cell]]] != usual:
            start, end = ends[firsts[cell] - 1] if firsts[cell] else 0, ends[lasts[cell]] + 1
        if are_rows and number.search(data, start, end):
            strays += [opens[cell], closes[cell]]
    return strays


def positions_of(data: bytes, code: int) -> Ints:
    if code not in data:  # far quicker, and usual for quotes
        return np.empty(0, np.int64)
    return np.flatnonzero(np.frombuffer(data, np.uint8) == code)


def unquoted(positions: Ints, quotes: Ints) -> Ints:
    return positions[np.searchsorted(quotes, positions) % 2 == 0] if len(quotes) else positions


def line_ends(data: bytes) -> Ints:
    """Where each starts, be it CR, LF or both."""
    feeds, returns = positions_of(data, LF), positions_of(data, CR)
    if not len(returns):
        return feeds
    alone = feeds[np.frombuffer(data, np.uint8).take(feeds - 1, mode="clip") != CR]
    return np.sort(np.concatenate([returns, alone])) if len(alone) else returns
