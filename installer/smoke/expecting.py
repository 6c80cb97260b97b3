"""Stating what must be so, and waiting for it."""

import time
from collections.abc import Callable

from installer.product import BUILD

OUTPUT = BUILD / "smoke"


def expect(holds: object, claim: str, evidence: object = "") -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}\n{evidence}")
    print(f"ok: {claim}", flush=True)


def eventually(condition: Callable[[], object], seconds: float = 90) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
