import openpyxl
import pytest
from pptx import Presentation

from tests.export.test_slides import tables, titles
from tests.guess.files import saved_as, text_file
from tests.review.test_scorecard import HEADINGS, SMALL
from tests.review.test_variance import STATEMENT
from tests.window.test_sharing import pdf_text
from ui.results.panels import ListingPanel


def test_a_target_the_last_months_and_an_items_history(user):
    user.open(text_file([HEADINGS, *SMALL]).decode())
    user.go_to("Scorecard")
    pickers = user.workspace.page.pickers.dropdowns
    user.choose(pickers["target"], "20%")
    assert user.headline.endswith("That misses the target of 20%.")
    user.choose(pickers["last"], "Last 3 months")  # 20 + 30 + 40 and 10 + 5 + 4, on 600
    assert user.headline == "WAPE was 18.2% in Feb 2025 to Apr 2025. That meets the target of 20%."
    user.click_cell(user.panel("Worst items").table, 0)
    assert user.panel("Its whole history").isVisible()


def test_saying_that_lines_are_costs_and_switching_one(user):
    user.open(saved_as("csv", "Project,Budget,Actual/ Oak,500,560/ Elm,300,280").decode())
    user.go_to("Variance")
    user.follow("They are costs")
    assert user.headline == "The total was 840, which is 40 (5%) above “Budget”: unfavourable."
    user.click_cell(user.workspace.page.findChildren(ListingPanel)[-1].table, 0)
    assert user.headline.startswith("Income less costs was 280, which is 80 (40%) above")


@pytest.mark.parametrize(
    ("content", "tab", "title", "last_line"),
    [
        (saved_as("csv", STATEMENT), "Variance", "Actual against", ["Net income", 855, 950, -95]),
        # Misses of 40 and 4 on 200 in April, and of 109 on 600 in the last three months.
        (text_file([HEADINGS, *SMALL]), "Scorecard", "Scorecard", ["Total", 22.0, 18.0, 18.2]),
    ],
)
def test_the_window_the_workbook_the_pdf_and_the_slides_agree(user, content, tab, title, last_line):
    def figures(cells):
        name, *others = (str(each).replace("−", "-").strip("%") for each in cells[:4])
        return [name, *(round(float(each), 1) for each in others)]

    user.open(content.decode())
    user.go_to(tab)
    headline, on_screen = user.headline, user.table(user.panel(title))
    assert figures(on_screen[-1]) == last_line
    for suffix, entry in (
        ("xlsx", "Excel workbook…"),
        ("pdf", "PDF report…"),
        ("pptx", "PowerPoint slides…"),
    ):
        user.with_file(user.folder / f"a.{suffix}", lambda entry=entry: user.menu(entry))

    slides = list(Presentation(user.folder / "a.pptx").slides)
    assert headline in titles(slides)
    assert [
        [" ".join(cell.split()) for cell in row] for row in tables(slides, title)[0]
    ] == on_screen
    printed = " ".join(pdf_text(user.folder / "a.pdf").split())
    assert headline in printed and " ".join(on_screen[-1][:4]) in printed
    lines = list(openpyxl.load_workbook(user.folder / "a.xlsx")[tab].values)
    name, *values = next(each for each in lines if each[0] == last_line[0])
    assert (
        figures([name, *(each * (100 if tab == "Scorecard" else 1) for each in values[:3])])
        == last_line
    )
    assert headline in (each[0] for each in lines)
