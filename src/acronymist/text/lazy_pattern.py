"""A regular expression that is compiled when it is first used.

One that lists many words, or the characters of a large script, takes milliseconds to compile.
"""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        # Once kept, a method is found without coming here.
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Return what has the methods of `re.compile(pattern, flags)`."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
