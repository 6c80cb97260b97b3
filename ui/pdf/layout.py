"""Share pieces out over pages, so that no page ends in a large gap."""

from itertools import takewhile

from PySide6.QtCore import QRectF

from core.records import record
from ui.pdf.pieces import Piece

MOST_PAGES = 4
SPACING = 14


@record(eq=False)
class Strip:
    """A piece as wide as the page."""

    piece: Piece
    expendable: int = 0  # the higher, the sooner it gives way; 0 for one that never does
    # As a section's opening does, and each part of a long statement: no other may go past it.
    keeps_its_place: bool = False


def paginated(strips: list[Strip], body: QRectF) -> list[list[tuple[Piece, QRectF]]]:
    while True:
        pages = _shared_out(strips, body.height())
        spare = max(reversed(strips), key=lambda strip: strip.expendable)
        if len(pages) <= MOST_PAGES or not spare.expendable:
            return [_placed(page, body, fill=page is not pages[-1]) for page in pages]
        strips = [strip for strip in strips if strip is not spare]


def _shared_out(strips: list[Strip], height: float) -> list[list[Piece]]:
    """Where the next strip does not fit, a later one may take the room."""
    waiting, pages = list(strips), list[list[Piece]]()
    room = 0.0
    while waiting:
        next_up = [waiting[0]]
        if not waiting[0].keeps_its_place:
            next_up = [*takewhile(lambda strip: not strip.keeps_its_place, waiting)]
        strip = next(
            (each for each in next_up if each.piece.height - each.piece.give <= room), None
        )
        if strip is None:
            strip, room = waiting[0], height
            pages.append([])
        waiting.remove(strip)
        pages[-1].append(strip.piece)
        room -= strip.piece.height - strip.piece.give + SPACING
    return pages


def _placed(pieces: list[Piece], body: QRectF, fill: bool) -> list[tuple[Piece, QRectF]]:
    """Charts shrink to fit the page or, with `fill`, grow into what is left of it."""
    left_over = body.height() + SPACING - sum(piece.height + SPACING for piece in pieces)
    stretch = min(max(left_over / (sum(piece.give for piece in pieces) or 1), -1), 2 if fill else 0)
    placed, top = [], body.top()
    for piece in pieces:
        height = piece.height + stretch * piece.give
        placed.append((piece, QRectF(body.left(), top, body.width(), height)))
        top += height + SPACING
    return placed
