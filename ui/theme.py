"""Colours, light and dark. Those of data are after Okabe and Ito, for the colour-blind."""

import sys
from dataclasses import asdict
from string import Template

from PySide6.QtCore import QDir, QLoggingCategory, Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from core.records import record
from resources import FOLDER

APPEARANCES = ("System", "Light", "Dark")
# The same on every system. As an option of the application, it saves making the system's own first.
STYLE_OPTION = ("-style", "Fusion")


@record
class Theme:
    window: str
    surface: str
    sidebar: str
    border: str
    grid: str
    ink: str
    muted: str
    accent: str
    on_accent: str
    wash: str  # a hint of the accent, for hovering and selection
    warning: str
    warning_wash: str
    neutral: str
    too_low: str
    too_high: str
    mean: str
    # The parts of a sheet. Each has its name beside its column's letter too.
    heading: str
    actual: str
    forecast: str
    date: str
    label: str
    total: str
    series: tuple[str, ...]

    def colour(self, key: str | int, alpha: float = 1.0) -> QColor:
        """The key is the name of one of these fields, or a place among the series."""
        if isinstance(key, int):
            colour = QColor(self.series[key % len(self.series)])
        else:
            colour = QColor(getattr(self, key))
        colour.setAlphaF(alpha)
        return colour


LIGHT = Theme(
    window="#f3f5f8",
    surface="#ffffff",
    sidebar="#ffffff",
    border="#dbe0e8",
    grid="#edf0f4",
    ink="#1b2432",
    muted="#5d6a7d",
    accent="#0b69b7",
    on_accent="#ffffff",
    wash="#e6f0fa",
    warning="#8a4b00",
    warning_wash="#fff4e0",
    neutral="#9aa5b4",
    too_low="#2b83c4",
    too_high="#e8930c",
    mean="#b8478b",
    heading="#4a5a72",
    actual="#00875f",
    forecast="#0072b2",
    date="#7a55c7",
    label="#9a7b00",
    total="#cf4f1d",
    series=(
        "#0072b2",
        "#e69f00",
        "#009e73",
        "#cc79a7",
        "#56b4e9",
        "#d55e00",
        "#7a6fbe",
        "#8c7a00",
        "#6b7686",
        "#882255",
    ),
)
DARK = Theme(
    window="#14181f",
    surface="#1d232d",
    sidebar="#191e27",
    border="#313a48",
    grid="#282f3b",
    ink="#e7ebf1",
    muted="#9ba7b8",
    accent="#62b0f0",
    on_accent="#0d1620",
    wash="#22344a",
    warning="#f3c06b",
    warning_wash="#3a2f1a",
    neutral="#748195",
    too_low="#56a8e6",
    too_high="#eda52f",
    mean="#e28fc0",
    heading="#aab4c2",
    actual="#2cc094",
    forecast="#56b4e9",
    date="#b19cf5",
    label="#dcc94a",
    total="#f58552",
    series=(
        "#56b4e9",
        "#e69f00",
        "#2cc094",
        "#dc8fba",
        "#f0e442",
        "#f07c35",
        "#a59af0",
        "#3d86d8",
        "#aab4c2",
        "#d9667f",
    ),
)


def current() -> Theme:
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def use_font(application: QApplication) -> None:
    """Set one size of type, the same on every system."""
    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # it narrates each fallback font
    font = application.font()
    if sys.platform == "linux":
        font.setFamilies(["Inter", "Noto Sans", "Liberation Sans", font.family()])
    font.setPixelSize(13)
    application.setFont(font)


def sized_font(pixels: int, bold: bool = False) -> QFont:
    font = QGuiApplication.font()
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def print_font(pixels: int, bold: bool = False) -> QFont:
    """A font that is not fitted to the screen's pixels, so that it can be enlarged."""
    font = sized_font(pixels, bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("calt"), 0)  # alternate glyphs drop out of text copied from a PDF
    return font


def apply(application: QApplication, appearance: str) -> None:
    hints = application.styleHints()
    schemes = {"Light": Qt.ColorScheme.Light, "Dark": Qt.ColorScheme.Dark}
    hints.setColorScheme(schemes.get(appearance, Qt.ColorScheme.Unknown))  # for the title bar
    theme = DARK if schemes.get(appearance, hints.colorScheme()) == Qt.ColorScheme.Dark else LIGHT
    application.setPalette(_palette(theme))
    QDir.setSearchPaths("icons", [str(FOLDER / "icons")])
    sheet = Template((FOLDER / "style.qss").read_text(encoding="utf-8"))
    application.setStyleSheet(
        sheet.substitute(asdict(theme), mode="dark" if theme is DARK else "light")
    )


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.surface), QColor(theme.window))
    for colour, roles in (
        (
            theme.ink,
            (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText),
        ),
        (theme.surface, (role.Base, role.Button, role.ToolTipBase)),
        (theme.accent, (role.Link, role.LinkVisited, role.Accent)),
        (theme.wash, (role.Highlight,)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.neutral))
    return palette
