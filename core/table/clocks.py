"""Times on a local clock, and their offsets from UTC in seconds."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from core.arrays import Ints
from core.formatting import quoted
from core.parse import Moments
from core.problems import Problem
from core.regexes import regex

_FIXED = regex(r"(?:UTC|GMT)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", re.IGNORECASE)


def offsets_at(instants: Moments, zone: str) -> Ints:
    """`instants` are in UTC."""
    local = pd.DatetimeIndex(instants, tz=UTC).tz_convert(_zone(zone)).tz_localize(None)
    return np.asarray(local.to_numpy("datetime64[s]") - instants).astype(np.int64)


def instants_of(times: Moments, zone: str, later: bool = False) -> Moments:
    """In UTC. NaT in the hour that spring skips; in autumn's, the earlier or the `later` one."""
    in_summer = np.full(len(times), not later)
    local = pd.DatetimeIndex(times).tz_localize(_zone(zone), ambiguous=in_summer, nonexistent="NaT")
    return local.tz_convert(None).to_numpy("datetime64[s]")


def offset_name(seconds: int) -> str:
    hours, minutes = divmod(abs(int(seconds)) // 60, 60)
    return f"UTC{'-' if seconds < 0 else '+'}{hours:02}:{minutes:02}" if seconds else "UTC"


def _zone(name: str) -> tzinfo:
    if name.upper() in ("UTC", "GMT", "Z"):
        return UTC
    if fixed := _FIXED.fullmatch(name):
        offset = timedelta(hours=int(fixed[2]), minutes=int(fixed[3] or 0))
        return timezone(-offset if fixed[1] == "-" else offset)
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise Problem(
            f"{quoted(name)} is not a time zone.",
            "Give a name such as Europe/Paris or America/Chicago, or an offset such as UTC+02:00.",
        ) from None
