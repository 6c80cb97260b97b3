"""A virtual X screen, with a keyboard, a clipboard and a camera."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from installer.smoke.expecting import OUTPUT, eventually
from installer.smoke.installed import run, started


@contextmanager
def virtual_screen() -> Iterator[None]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"  # it picks a free one
            with started(["openbox"]):
                yield
        finally:
            server.terminate()


def title() -> str:
    """That of the window in front."""
    return run(["xdotool", "getactivewindow", "getwindowname"], check=False).stdout.strip()


def size() -> tuple[int, int]:
    """Of the window in front."""
    said = run(["xdotool", "getactivewindow", "getwindowgeometry", "--shell"]).stdout
    geometry = dict(line.split("=") for line in said.split())
    return int(geometry["WIDTH"]), int(geometry["HEIGHT"])


def is_dark() -> bool:
    """Whether the window in front is, on average."""
    window = run(["xdotool", "getactivewindow"]).stdout.strip()
    return float(run(["import", "-window", window, "-format", "%[fx:mean]", "info:"]).stdout) < 0.4


def shows(words: str) -> bool:
    return eventually(lambda: words in title())


def press(*keys: str) -> None:
    for key in keys:
        run(["xdotool", "key", key])
        time.sleep(1)


def click(x: int, y: int) -> None:
    run(["xdotool", "mousemove", str(x), str(y), "click", "1"])
    time.sleep(1)


def clipboard() -> str:
    return run(["xclip", "-out", "-selection", "clipboard"], check=False).stdout


def photograph(name: str) -> None:
    time.sleep(1)  # a window has its title before it is painted
    run(["import", "-window", "root", OUTPUT / f"{name}.png"])
