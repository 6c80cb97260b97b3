"""Colours, places and text on a slide. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_AUTO_SIZE
from pptx.util import Length, Pt

from core.export.text import lines_needed, one_line, width_of
from core.present.charts.parts import Colour
from core.records import record

WIDTH, HEIGHT, MARGIN, GAP = 960, 540, 44, 12
INK, MUTED, ACCENT, RULE, WASH = "1B2432", "5D6A7D", "0B69B7", "DBE0E8", "F3F5F8"
_NAMED = {"neutral": "9AA5B4", "too_low": "2B83C4", "too_high": "E8930C", "mean": "B8478B"}
_SERIES = ("0072B2", "E69F00", "009E73", "CC79A7", "56B4E9", "D55E00", "7A6FBE", "8C7A00")
_LETTER = 0.48  # an average letter's width in Calibri, as a share of its size
_LINE = 1.22
_LONGEST_TEXT = 2000


@record
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def place(self) -> tuple[Length, Length, Length, Length]:
        return Pt(self.left), Pt(self.top), Pt(self.width), Pt(self.height)

    def upper(self, height: float) -> "Box":
        return replace(self, height=height)

    def below(self, height: float) -> "Box":
        return replace(self, top=self.top + height, height=self.height - height)

    def columns(self, count: int, gap: float = 2 * GAP) -> list["Box"]:
        each = (self.width - gap * (count - 1)) / count
        return [
            replace(self, left=self.left + at * (each + gap), width=each) for at in range(count)
        ]


@record
class Words:
    """A paragraph."""

    text: str
    size: float
    colour: str = INK
    bold: bool = False
    space_before: float = 0

    @property
    def width(self) -> float:
        return width_of(self.text) * self._letter

    def height(self, width: float) -> float:
        """An estimate, since only the program that shows the slide has the font."""
        lines = lines_needed(fit_for_xml(self.text), width / self._letter)
        return self.space_before + lines * self.size * _LINE

    @property
    def _letter(self) -> float:
        return self.size * _LETTER * (1.05 if self.bold else 1)


def fit_for_xml(text: str) -> str:
    return one_line(text, _LONGEST_TEXT)


def rgb(code: str) -> Any:
    return RGBColor.from_string(code)


def code_of(colour: Colour) -> str:
    return _SERIES[colour % len(_SERIES)] if isinstance(colour, int) else _NAMED.get(colour, INK)


def paler(code: str, strength: float) -> str:
    """The colour as it would look, this solid, on white."""
    return bytes(round(255 - (255 - each) * strength) for each in bytes.fromhex(code)).hex()


def fill(shape: Any, code: str) -> None:
    shape.fill.solid()
    shape.fill.fore_color.rgb = rgb(code)


def write(frame: Any, paragraphs: Sequence[Words]) -> None:
    for place, words in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if place else frame.paragraphs[0]
        paragraph.space_before = Pt(words.space_before if place else 0)
        run = paragraph.add_run()
        run.text = fit_for_xml(words.text) or " "  # an empty one would take the default size
        run.font.size, run.font.bold = Pt(words.size), words.bold
        run.font.color.rgb = rgb(words.colour)


def add_text(slide: Any, box: Box, paragraphs: Sequence[Words], padding: float = 0) -> Any:
    shape = slide.shapes.add_textbox(*box.place)
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = Pt(padding)
    write(frame, paragraphs)
    return shape


def describe(shape: Any, name: str) -> None:
    """For the selection pane, and for screen readers."""
    shape.name = one_line(name)
    shape.element.xpath(".//p:cNvPr")[0].set("descr", shape.name)
