"""Compiles the notation in which `spellings` and `prose` write their patterns."""

import re
from typing import cast

from .spellings import PIECES

_REFERENCE = re.compile(r"(?<!\(\?P)<([a-z_]+)>")


def compiled(source: str, label: str = "(?!)") -> re.Pattern[str]:
    """Return a pattern in the notation of `spellings`. It is compiled when it is first used."""
    return cast(re.Pattern[str], _Lazy(source, label))


class _Lazy:
    """Compiling every pattern would double the time that the command takes on a small answer."""

    def __init__(self, source: str, label: str) -> None:
        self._source, self._pieces = source, {"label": label, **PIECES}

    def __getattr__(self, name: str) -> object:
        source = self._source
        while _REFERENCE.search(source):
            source = _REFERENCE.sub(lambda piece: f"(?:{self._pieces[piece[1]]}\n)", source)
        pattern = re.compile(source.replace("~", "[ ]?+"), re.VERBOSE | re.IGNORECASE)
        return vars(self).setdefault(name, getattr(pattern, name))
