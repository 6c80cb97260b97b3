"""A stand-in for an earlier release, to upgrade from."""

from pathlib import Path

OLDER_VERSION = "0.0.1"
OBSOLETE_FILE = "_internal/obsolete-library"


def older_bundle(folder: Path, program_suffix: str = "") -> Path:
    programs = (f"forecast-{each}{program_suffix}" for each in ("check", "report"))
    for name in (OBSOLETE_FILE, *programs):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("older")
    return folder
