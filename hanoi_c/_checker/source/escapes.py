r"""Undoes the escapes of a JSON string, for an answer such as {"reply": "A -> B\nA -> C"}."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

# This ends a record, while line numbers still match the file. Decoding has removed every real CR.
END_OF_RECORD = b"\r"

_SEARCHED = 1 << 20  # bytes. A text with no backslash in these is taken to have no escapes.
_ESCAPE = re.compile(
    rb"""
    \\ (?: (?: r\\ )? n
         | ["\\/]
         | u (?P<code_point> [0-9a-fA-F]{4} )
         | t (?! o\b | [a-z]{2} )       # a tab, but not LaTeX's \to or \text
       )
    """,
    re.VERBOSE,
)
_REPLACEMENTS = {
    rb"\n": END_OF_RECORD,
    rb"\r\n": END_OF_RECORD,
    rb"\"": b"'",  # A double quote would end the string that contains it.
    rb"\t": b"\t",
    rb"\\": b"\\",
    rb"\/": b"/",
}
_UNFINISHED_ESCAPE = re.compile(rb"(?> \\ [^\\]{0,4}+ )++ \Z", re.VERBOSE)
_TAIL = 64  # bytes at the end of a chunk in which to look for that


def unescaped(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Yield a text without its escapes, if it has any near its start."""
    size = 0
    for chunk in chunks:
        if b"\\" in chunk:
            yield from _unescape_all(chain([chunk], chunks))
            return
        yield chunk
        size += len(chunk)
        if size >= _SEARCHED:
            break
    yield from chunks


def _unescape_all(chunks: Iterable[bytes]) -> Iterator[bytes]:
    held = b""  # the start of an escape that may continue in the next chunk
    for chunk in chunks:
        data = held + chunk
        unfinished = _UNFINISHED_ESCAPE.search(data, max(len(data) - _TAIL, 0))
        end = unfinished.start() if unfinished else len(data)
        yield _ESCAPE.sub(_replacement, data[:end])
        held = data[end:]
    yield _ESCAPE.sub(_replacement, held)


def _replacement(escape: re.Match[bytes]) -> bytes:
    if escape["code_point"]:
        return chr(int(escape["code_point"], 16)).encode(errors="ignore")
    return _REPLACEMENTS[escape[0]]
