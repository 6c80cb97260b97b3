"""The framed blocks of a page: a chart, a table, or some remarks."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QWidget

from core.present.blocks import Action, Remarks
from core.present.charts.parts import Chart
from core.present.listing import Listing
from core.present.page import Block
from core.records import record
from core.subject import Subject
from ui import theme
from ui.charts.interactive_view import InteractiveChartView
from ui.charts.view import natural_height
from ui.lifetime import clear
from ui.results.remarks import Pickers, RemarkLabel
from ui.sharing import Sharing
from ui.tables.view import ListingView
from ui.widgets.basics import ElidedLabel, button, column, icon_button, label, row

_MOST_ROWS_SHOWN, _MOST_LINES_SHOWN = 10, 60
_ROOM_FOR_TOOLS = 102


@record
class PanelActions:
    """Where a panel sends what the user does. Panels never call each other."""

    act: Callable[[Action], None]
    pick: Callable[[str, object], None]  # a dropdown's field, and its new value
    sharing: Sharing
    comment: Callable[[Subject], None]


class Panel(QFrame):
    usual_height = 220  # of a chart

    def __init__(self, panel_actions: PanelActions) -> None:
        super().__init__()
        self.panel_actions = panel_actions
        self.setProperty("look", "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title, self.caption = (
            ElidedLabel(look="title", cut=Qt.TextElideMode.ElideRight),
            RemarkLabel("small"),
        )
        self.caption.acted.connect(panel_actions.act)

    def lay_out(self, body: QWidget, *tools: QWidget) -> None:
        heading = row(self.title, *tools, spacing=4)
        heading.setStretch(0, 1)
        self.setLayout(box := column(heading, body, self.caption, margins=(12, 7, 8, 8), spacing=2))
        box.setStretch(1, 1)

    def show_block(self, block: Block) -> None:
        self.title.setText(block.title)
        self.setAccessibleName(block.title)

    def copy(self) -> None:
        """Put the content on the clipboard. Panels that have something to copy override it."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        """Set the height. Panels whose height depends on their width override it."""


class ChartPanel(Panel):
    size_toggled = Signal(object)  # its Chart

    def __init__(self, panel_actions: PanelActions, is_enlarged: bool = False) -> None:
        super().__init__(panel_actions)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.plot, self.pickers = InteractiveChartView(), Pickers()
        self.plot.acted.connect(panel_actions.act)
        self.pickers.picked.connect(panel_actions.pick)
        self.copy_button = icon_button("copy", "Copy chart", self.copy)
        self.save_button = icon_button("save", "Save chart as a picture", self.save)
        self._is_enlarged = is_enlarged
        self.hint = label("Drag to zoom", "small")
        self.size_button = (
            button("Back to the page", self._toggle_size, "link")
            if is_enlarged
            else icon_button("enlarge", "Enlarge chart", self._toggle_size)
        )
        self.lay_out(
            self.plot,
            self.hint,
            self.pickers,
            self.copy_button,
            self.save_button,
            self.size_button,
        )

    def show_block(self, block: Block) -> None:
        assert isinstance(block, Chart)
        super().show_block(block)
        self.pickers.offer(block.pickers)
        self.caption.say(block.caption)
        self.plot.setAccessibleName(f"Chart: {block.title}")
        self.plot.draw(block, theme.current())
        self._fit_height()

    def copy(self) -> None:
        if self.plot.chart is not None:
            self.panel_actions.sharing.copy_chart(self.plot.chart)

    def save(self) -> None:
        if self.plot.chart is not None:
            self.panel_actions.sharing.save_chart(self.plot.chart)

    def _toggle_size(self) -> None:
        self.size_toggled.emit(self.plot.chart)

    def _fit_tools(self, chart: Chart) -> None:
        """They give way to the title. Enlarged, the chart has them all."""
        spare = self.width() - self.title.sizeHint().width() - _ROOM_FOR_TOOLS
        self.hint.setVisible(chart.on_drag is not None and spare >= self.hint.sizeHint().width())
        for each in (self.copy_button, self.save_button):
            each.setVisible(spare >= 0 or self._is_enlarged)

    def _fit_height(self) -> None:
        if (chart := self.plot.chart) is not None:
            self._fit_tools(chart)
            self.plot.setMinimumHeight(natural_height(chart, self.width() - 24, self.usual_height))


class ListingPanel(Panel):
    def __init__(self, panel_actions: PanelActions) -> None:
        super().__init__(panel_actions)
        self.table = ListingView()
        self.table.acted.connect(panel_actions.act)
        self.table.refitted.connect(self._fit_height, Qt.ConnectionType.QueuedConnection)
        self.table.copy_asked.connect(self.copy)
        self.table.comment_asked.connect(panel_actions.comment)
        self.hint = ElidedLabel(look="small")
        self.search = QLineEdit(placeholderText="Search")
        self.search.setAccessibleName("Search the table")
        self.search.setMaximumWidth(180)
        self.search.textChanged.connect(self._search_for)
        self.copy_button = icon_button("copy", "Copy table", self.copy)
        body = QWidget()
        body.setLayout(column(self.table, None, spacing=0))
        self.lay_out(body, self.hint, self.search, self.copy_button)

    def show_block(self, block: Block) -> None:
        assert isinstance(block, Listing)
        super().show_block(block)
        self.search.setVisible(block.searchable)
        hints = {block.hint: block.action, "Right-click to comment": block.subject}
        self.hint.setText("  ·  ".join(text for text, works in hints.items() if works))
        self.hint.setVisible(any(hints.values()))
        self.caption.say(block.caption)
        self.table.show_listing(block)
        self._fit_height()

    def copy(self) -> None:
        self.panel_actions.sharing.copy_table(*self.table.selection())

    def _search_for(self, text: str) -> None:
        self.search.setClearButtonEnabled(True)  # only now, since its icon is slow to load
        self.table.search(text)

    def _fit_height(self) -> None:
        rows = len(self.table.listing.rows)
        most = _MOST_LINES_SHOWN if self.table.listing.is_statement else _MOST_ROWS_SHOWN
        self.table.setFixedHeight(self.table.height_for(rows if rows <= most + 2 else most))


class RemarksPanel(Panel):
    def __init__(self, panel_actions: PanelActions) -> None:
        super().__init__(panel_actions)
        self._lines = column(spacing=6)
        body = QWidget()
        body.setLayout(column(self._lines, None, margins=(0, 3, 4, 0), spacing=0))
        self.lay_out(body)
        self.caption.hide()

    def show_block(self, block: Block) -> None:
        assert isinstance(block, Remarks)
        super().show_block(block)
        self.title.setVisible(bool(block.title))
        clear(self._lines)
        for remark in block.items:
            self._lines.addWidget(line := RemarkLabel())
            line.acted.connect(self.panel_actions.act)
            line.say(remark)


PANELS: dict[type[Block], type[Panel]] = {
    Chart: ChartPanel,
    Listing: ListingPanel,
    Remarks: RemarksPanel,
}
