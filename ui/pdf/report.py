"""Lay the report out on pages, and write it as a PDF with vector charts."""

import sys
from functools import partial
from typing import BinaryIO

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from core.formatting import shortened
from core.jobs import checkpoint
from core.present.pack import Pack
from core.present.report import Section
from ui import theme
from ui.lifetime import discard, post
from ui.pdf import pieces
from ui.pdf.layout import SPACING, Strip, paginated
from ui.worker import on_window_thread

_SHARPNESS = 6  # device dots to each of the 96 units in an inch
_MARGIN = 48


def write_pdf(pack: Pack, file: BinaryIO) -> None:
    """The figures are worked out on this thread; each piece is painted on the window's."""
    _ensure_application()
    paper = QPageSize(QPageSize.PageSizeId.Letter if _uses_letter() else QPageSize.PageSizeId.A4)
    body = QRectF(paper.rectPixels(96)).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - 10)
    strips = on_window_thread(partial(_masthead, pack, body.width()))
    for section in pack.sections:
        strips += on_window_thread(partial(_strips, section, body.width()))
    pages = paginated(strips, body)

    document = _Document(paper, pack)
    try:
        on_window_thread(document.begin)
        for number, page in enumerate(pages, start=1):
            on_window_thread(partial(document.start_page, body, number, len(pages)))
            for piece, box in page:
                checkpoint((number - 1) / len(pages))
                on_window_thread(partial(piece.paint, document.painter, box))
        file.write(on_window_thread(document.finish))
    finally:
        post(document.close)  # without waiting, since the job may have been cancelled


class _Document:
    """Its Qt objects exist from `begin` to `finish` or `close`, on the window's thread."""

    def __init__(self, paper: QPageSize, pack: Pack) -> None:
        self._paper, self._title, self._scope = paper, pack.source, pack.scope
        self.painter = QPainter()

    def begin(self) -> None:
        self._buffer = QBuffer(QApplication.instance())
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setParent(self._buffer)
        self._writer.setPageSize(self._paper)
        self._writer.setPageMargins(QMarginsF())
        self._writer.setResolution(96 * _SHARPNESS)
        self._writer.setTitle(self._title)
        self._writer.setCreator("Forecast Check")
        self.painter.begin(self._writer)
        self.painter.scale(_SHARPNESS, _SHARPNESS)

    def start_page(self, body: QRectF, number: int, of: int) -> None:
        if number > 1:
            self._writer.newPage()
        footer = QRectF(body.left(), body.bottom() + 12, body.width(), 16)
        self.painter.setFont(theme.print_font(9))
        self.painter.setPen(theme.LIGHT.colour("muted"))
        scope = self.painter.fontMetrics().elidedText(
            self._scope, Qt.TextElideMode.ElideRight, int(body.width())
        )
        self.painter.drawText(footer, Qt.AlignmentFlag.AlignLeft, scope)
        footer.translate(0, 13)
        self.painter.drawText(footer, Qt.AlignmentFlag.AlignLeft, shortened(self._title, 70))
        self.painter.drawText(footer, Qt.AlignmentFlag.AlignRight, f"Page {number} of {of}")

    def finish(self) -> bytes:
        self.painter.end()
        discard(self._buffer)
        return bytes(self._buffer.data().data())

    def close(self) -> None:
        if self.painter.isActive():
            self.finish()


def _masthead(pack: Pack, width: float) -> list[Strip]:
    lines = [
        pieces.text(pack.title, width, theme.print_font(26, bold=True)),
        pieces.text(f"{pack.source}  ·  {pack.date}", width, theme.print_font(11), "muted"),
        pieces.text(pack.scope, width, theme.print_font(11)),
    ]
    return [Strip(pieces.stack(lines))]


def _strips(section: Section, width: float) -> list[Strip]:
    page = section.page
    opening = [
        pieces.gap(4),
        pieces.text(section.title, width, theme.print_font(11, bold=True), "accent"),
        pieces.text(page.headline, width, theme.print_font(15, bold=True)),
    ]
    rows = [Strip(pieces.finding(each, width)) for each in section.findings]
    if page.cards:
        rows.append(Strip(pieces.cards(page.cards, width)))
    for place, blocks in enumerate(page.rows, start=1):
        expendable = max(place - section.essential_rows, 0)
        parts = pieces.side_by_side(blocks, width)
        runs_on = len(parts) > len(blocks)
        rows += [Strip(piece, expendable, keeps_its_place=runs_on) for piece in parts]
    # A heading never stands alone at the foot of a page.
    first = pieces.stack([pieces.stack(opening), *(each.piece for each in rows[:1])], SPACING - 4)
    return [Strip(first, keeps_its_place=True), *rows[1:]]


def _ensure_application() -> None:
    """The report command has none. On Linux it must not need a display, either."""
    if QApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        theme.use_font(QApplication(["forecast-report", *platform, *theme.STYLE_OPTION]))


def _uses_letter() -> bool:
    return QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
