import shutil
import subprocess

import pytest

from tests.export.helpers import analysed, opened, records, under, workbook_bytes

ROWS = [["Actual", "P10", "P50", "P90"], *([each, 80, 100, 120] for each in (100, 130, 120, 75))]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_the_live_formulas_agree(tmp_path):
    book = opened(workbook_bytes(analysed(tmp_path, [*ROWS, [90, "", 100, 120]])))
    book.save(tmp_path / "in.xlsx")  # which drops the stored results
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "out",
        "in.xlsx",
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    book = opened((tmp_path / "out" / "in.xlsx").read_bytes(), results=True)
    assert [each["Winkler"] for each in records(book["Range rows"])] == [40, 140, 40, 90, "–"]
    assert under(book["Ranges"], "Checked against “Range rows”: P50")[1:6] == [
        ["Coverage 80%", 0.5, 0.5, "Yes"],
        ["Width 80%", 40, 40, "Yes"],
        ["Winkler 80%", 77.5, 77.5, "Yes"],
        # The four whole rows lose 4, 29, 14 and 21.5 over their three quantiles.
        ["Pinball", pytest.approx(68.5 / 12), pytest.approx(68.5 / 12), "Yes"],
        ["WIS", pytest.approx(68.5 / 6), pytest.approx(68.5 / 6), "Yes"],
    ]


def test_bounds_alone_give_no_errors(tmp_path):
    analysis = analysed(tmp_path, [[row[0], row[1], row[3]] for row in ROWS])
    assert opened(workbook_bytes(analysis)).sheetnames == ["Ranges", "Range rows"]
