"""What every installer calls the program, and where the builds go."""

from pathlib import Path

from core import __version__

NAME = "Forecast Check"
VERSION = __version__
SUMMARY = "See how far off your forecasts were"
WINDOW_PROGRAM = "forecast-check"
REPORT_PROGRAM = "forecast-report"

ROOT = Path(__file__).parent.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
WINDOWS_SETUP = DIST / f"forecast-check-{VERSION}-windows-setup.exe"
DEBIAN_PACKAGE = DIST / f"forecast-check_{VERSION}_amd64.deb"
MACOS_IMAGE = DIST / f"forecast-check-{VERSION}-macos-arm64.dmg"

# Offered under "Open with". The program reads .txt too, but few text files are spreadsheets.
MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
    "xls": "application/vnd.ms-excel",
    "xlsb": "application/vnd.ms-excel.sheet.binary.macroEnabled.12",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
}


def check_size(installer: Path, limit_megabytes: int) -> None:
    megabytes = installer.stat().st_size / 1e6
    print(f"{installer}: {megabytes:.1f} MB")
    if megabytes >= limit_megabytes:
        raise SystemExit(f"It must be under {limit_megabytes} MB. See installer/bundle/trim.py.")
