"""One tab's sentence, cards and panels. Panels are kept and refilled, which is far quicker."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QScrollArea

from core.present.charts.parts import Chart
from core.present.page import Block, Card, Page
from ui import theme
from ui.dialogs.explanation import ExplanationDialog
from ui.lifetime import discard
from ui.results.cards import Cards
from ui.results.panels import PANELS, ChartPanel, Panel, PanelActions
from ui.results.remarks import Pickers
from ui.widgets.basics import column, frame, label, restyle, row

_COMPACT_CHART = 176  # so that the cards and the charts fit on a small laptop together
_ROOM_FOR_A_SENTENCE = 500
_PAUSE_MS = 4  # in which the window paints


class PanelRow(QFrame):
    enlarge_wanted = Signal(object)  # a Chart

    def __init__(self, panel_actions: PanelActions) -> None:
        super().__init__()
        self.panels: list[Panel] = []
        self._panel_actions = panel_actions
        self._box: QHBoxLayout = row()
        self.setLayout(self._box)
        self.blocks: tuple[Block, ...] = ()
        self._theme = theme.current()

    def suits(self, blocks: tuple[Block, ...]) -> bool:
        return list(map(type, blocks)) == list(map(type, self.blocks))

    def show_blocks(self, blocks: tuple[Block, ...], compact: bool) -> None:
        """After the first time, they must be ones that it `suits`."""
        if blocks is self.blocks and self._theme is theme.current():
            return
        self.blocks, self._theme = blocks, theme.current()
        for block in blocks[len(self.panels) :]:
            self.panels.append(panel := PANELS[type(block)](self._panel_actions))
            self._box.addWidget(panel, 1)
            if isinstance(panel, ChartPanel):
                panel.size_toggled.connect(self.enlarge_wanted)
        for panel, block in zip(self.panels, blocks, strict=True):
            panel.usual_height = _COMPACT_CHART if compact else Panel.usual_height
            panel.show_block(block)
        # A sentence and the chart that illustrates it share one card.
        is_finding = any(isinstance(each, Chart) and each.small for each in blocks)
        restyle(self, "look", "finding" if is_finding else "")
        for panel in self.panels:
            restyle(panel, "look", "" if is_finding else "panel")


class PageView(QScrollArea):
    completed = Signal()  # every row is there, and those in view have been painted

    def __init__(self, panel_actions: PanelActions) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._panel_actions = panel_actions
        self._rows: list[PanelRow | None] = []  # None for one that is yet to be made
        self._page = Page("")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._grow)
        self._scroll_timer = QTimer(self, singleShot=True, interval=20)
        self._scroll_timer.timeout.connect(self._scroll_back)
        self.headline, self.context = (
            label(look="headline", wrap=True),
            label(look="small", wrap=True),
        )
        self.headline.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.pickers, self.cards = Pickers(), Cards()
        self.pickers.picked.connect(panel_actions.pick)
        self.cards.opened.connect(self._explain)
        self._top = top = row(column(self.headline, self.context, spacing=1), self.pickers)
        top.setStretch(0, 1)
        self._box = column(self.cards)
        self._box.addStretch(0)
        self._body = frame(self._box)
        self._whole = column(top, self._body, margins=(16, 8, 14, 10))
        self._whole.setStretch(1, 1)
        self.setWidget(frame(self._whole))
        self.enlarged: ChartPanel | None = None  # in place of the body
        self._enlarged_place = self._scrolled_to = 0

    @property
    def panels(self) -> list[Panel]:
        if self.enlarged is not None:
            return [self.enlarged]
        return [panel for each in filter(None, self._rows) for panel in each.panels]

    @property
    def is_complete(self) -> bool:
        return not self._timer.isActive()

    @property
    def is_filled(self) -> bool:
        """As far down as can be seen."""
        return self.updatesEnabled()

    def show_page(self, page: Page, context: str) -> None:
        self.headline.setText(page.headline)
        self.context.setText(f"{context}  ·  {page.awaiting}" if page.awaiting else context)
        self.pickers.offer(page.pickers)
        self._place_pickers()
        self.cards.show_cards(page.cards)
        self._page = page
        if page.finish and self.verticalScrollBar().value():
            self._body.setMinimumHeight(self._body.height())  # to keep the place in the meantime
        self._reuse_rows()
        if None in self._rows:
            self.setUpdatesEnabled(False)  # or each row would be painted again as the next came
        self._timer.start(0)
        self._refill_enlarged()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_pickers()

    def _place_pickers(self) -> None:
        """Under the sentence, if beside it they would squeeze it."""
        is_beside = self.width() - self.pickers.natural_width >= _ROOM_FOR_A_SENTENCE
        way = QBoxLayout.Direction
        self._top.setDirection(way.LeftToRight if is_beside else way.TopToBottom)
        self._top.setSpacing(16 if is_beside else 4)
        self._top.setAlignment(self.pickers, Qt.AlignmentFlag.AlignLeft)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.enlarged is not None:
            self._shrink()
        else:
            super().keyPressEvent(event)

    @property
    def _charts(self) -> list[Chart]:
        return [each for blocks in self._page.rows for each in blocks if isinstance(each, Chart)]

    def _enlarge(self, chart: Chart) -> None:
        if self.enlarged is not None:
            return
        self._scrolled_to = self.verticalScrollBar().value()
        self._enlarged_place = self._charts.index(chart)
        self.enlarged = ChartPanel(self._panel_actions, is_enlarged=True)
        self.enlarged.usual_height = _COMPACT_CHART
        self.enlarged.size_toggled.connect(self._shrink)
        self._whole.addWidget(self.enlarged, 1)
        self.enlarged.show_block(replace(chart, small=False))
        self.enlarged.show()
        self.enlarged.setFocus()
        self._body.hide()
        self.headline.hide()
        self.verticalScrollBar().setValue(0)

    def _refill_enlarged(self) -> None:
        """With the chart of the same title or, where a choice has renamed it, the same place."""
        if self.enlarged is None:
            return
        charts, title = self._charts, self.enlarged.title.text()
        same = [place for place, each in enumerate(charts) if each.title == title]
        if not same and self._page.finish:  # it may be among the parts that are still to come
            return
        if same and self._enlarged_place not in same:
            self._enlarged_place = same[0]
        if self._enlarged_place < len(charts):
            self.enlarged.show_block(replace(charts[self._enlarged_place], small=False))
        else:
            self._shrink()

    def _shrink(self) -> None:
        if self.enlarged is not None:
            self.setFocus()
            discard(self.enlarged)
            self.enlarged = None
            self._body.show()
            self.headline.show()
            self._scroll_timer.start()  # once the body has its height again

    def _scroll_back(self) -> None:
        self.verticalScrollBar().setValue(self._scrolled_to)

    def _reuse_rows(self) -> None:
        """Each goes to the blocks that it shows already, or else to the first that it suits."""
        spare, wanted = list(filter(None, self._rows)), self._page.rows
        self._rows = [next((it for it in spare if it.blocks is each), None) for each in wanted]
        spare = [each for each in spare if each not in self._rows]
        for place, blocks in enumerate(wanted):
            suited = [each for each in spare if each.suits(blocks)]
            if self._rows[place] is None and suited:
                self._rows[place] = suited[0]
                spare.remove(suited[0])
        for each in spare:
            self._box.removeWidget(each)
            discard(each)
        for place, panels in enumerate(self._rows):
            if panels is not None:
                self._fill(panels, place)
        self._box.setStretch(self._box.count() - 1, not any(map(_can_stretch, wanted)))

    def _grow(self) -> None:
        """Making panels is slow, so a row is added at a time and the window answers between."""
        place = self._rows.index(None) if None in self._rows else None
        if not self.is_filled and (place is None or self._is_out_of_view(place)):
            self.setUpdatesEnabled(True)
        elif place is None:
            if self._page.finish is None:
                self._body.setMinimumHeight(0)
            self.completed.emit()
            return
        else:
            self._rows[place] = panels = PanelRow(self._panel_actions)
            panels.enlarge_wanted.connect(self._enlarge)
            self._fill(panels, place)
        self._timer.start(_PAUSE_MS if self.is_filled else 0)

    def _is_out_of_view(self, place: int) -> bool:
        above = sum(each.minimumSizeHint().height() for each in filter(None, self._rows[:place]))
        return self.enlarged is not None or above >= (
            self.verticalScrollBar().value() + self.viewport().height() - self._body.y()
        )

    def _fill(self, panels: PanelRow, place: int) -> None:
        blocks = self._page.rows[place]
        line = 1 + sum(each is not None for each in self._rows[:place])  # the cards come first
        if self._box.indexOf(panels) != line:
            self._box.removeWidget(panels)
            self._box.insertWidget(line, panels)
        panels.show_blocks(blocks, compact=bool(self._page.cards))
        self._box.setStretchFactor(panels, _can_stretch(blocks))

    def _explain(self, card: Card) -> None:
        ExplanationDialog(card, self._panel_actions, self).open()


def _can_stretch(blocks: tuple[Block, ...]) -> bool:
    return any(isinstance(each, Chart) and not each.named_rows for each in blocks)
