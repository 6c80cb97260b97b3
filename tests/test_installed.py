"""Both commands must work away from the checkout, from a wheel and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"

# Starts the installed window's entry point on an example, and prints its first sentence.
OPEN_AN_EXAMPLE = """
import sys
from importlib.metadata import entry_points
start = entry_points(group="gui_scripts")["forecast-check"].load()
from core.examples import EXAMPLES
from ui.main_window import MainWindow
choose_page = MainWindow._choose_page
def tell(window, slow):
    choose_page(window, slow)
    if window.session.screen:
        print(window.workspace.page.headline.text())
        window.close()
MainWindow._choose_page = tell
sys.argv = ["forecast-check", str(EXAMPLES[0].source.path)]
start()
"""


def run(*command, **how):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=600, **how
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_works(route, tmp_path):
    uv = shutil.which("uv") or os.environ["UV"]
    requirement = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        requirement = next(tmp_path.glob("*.whl"))
    run(uv, "venv", "--python", sys.executable, tmp_path / "env")
    run(uv, "pip", "install", "--no-config", "--python", tmp_path / "env", requirement)

    scripts = tmp_path / "env" / SCRIPTS
    (tmp_path / "a.csv").write_text("Actual,Forecast\n10,12\n20,16\n")
    report = json.loads(run(scripts / "forecast-report", "a.csv", cwd=tmp_path))
    assert report["forecasts"][0]["metrics"]["MAE"] == 3
    # The week's misses are 7, 10, 6, 5, 18, 19 and 8.
    private = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    assert "missed by 10.4" in run(
        scripts / "python", "-c", OPEN_AN_EXAMPLE, cwd=tmp_path, env=private
    )
    assert not list((tmp_path / "env").rglob("site-packages/core"))
