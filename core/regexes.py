"""Regular expressions that are compiled on first use.

Most are for kinds of file other than the one at hand, and compiling them all holds up the start.
"""

import re
from typing import Any, AnyStr, cast


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Use its methods: the functions of `re` accept only their own patterns."""
    return cast(re.Pattern[AnyStr], _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        return vars(self).setdefault(name, getattr(re.compile(self.pattern, self._flags), name))
