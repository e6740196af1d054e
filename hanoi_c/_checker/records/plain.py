"""Removes formatting from a line: colours, emphasis, typography and LaTeX change no move.

There are two steps. `unstyled` keeps quotes and spacing, which tables and objects need. `bare`
removes those too, and gives the text that most patterns see. It is called `words` in this stage.
"""

import json
import re
from unicodedata import normalize

LONGEST_NUMBER = 40_000  # digits, which is more than any step of 100,000 discs has
BEFORE_ITEM = " \t\r\n,;"  # what may stand before an item in brackets, and belongs to its piece

_MOST_DIGITS_FOR_INT = 600  # A program can limit `int` to as few as 640.
_TERMINAL_CODE = re.compile(
    r"""
      \x1b \[ [0-9;]* [mK]      # a colour
    | \x1a                      # the end of a DOS file
    """,
    re.VERBOSE,
)
_STRING = re.compile(r'" (?P<content> (?> [^"\\]++ | \\. )*+ ) (?P<end> "? )', re.VERBOSE)
_LATEX = re.compile(r"(?<!\\) \\ (?: to \b | text )", re.VERBOSE)  # These are not tabs.
_HALF_AN_ESCAPE = re.compile(r"(?<=[^\\]) \\ (?: u [0-9a-fA-F]{0,3} )? \Z", re.VERBOSE)  # of \u2192
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–—−─━•·◦▪", "-")
    | dict.fromkeys("→⟶⇒⟹⇨↦➔➜➝➞➡►▶", "→")
    | dict.fromkeys("←⟵⇐⇦⬅◄◀", "←")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", " ")
    | {"‘": "'", "’": "'", "。": ".", "、": ",", "⋮": "...", "⋯": "...", "\ufe0f": "", "\xad": ""}
)
_MARKUP = re.compile(
    r"""
    (?= [-=<→←\\'.] )                                       # a quick test of the first character
    (?: (?P<right> (?<![-=]) [-=]++ [>→]++ | →++            # -->
                 | \\ (?:long)? (?: to | [rR]ightarrow ) (?![a-z]) )
      | (?P<left> (?<![<←]) [<←]++ [-=]++ | ←++             # <--
                | \\ (?:long)? (?: gets | [lL]eftarrow ) (?![a-z]) )
      | (?P<dots> \\ [lcv]? dots )
      | (?P<nothing> (?<=[a-zA-Z]) ' (?=[a-zA-Z])           # the apostrophe of "don't"
                   | (?<=[0-9]) \.0++ (?! [0-9eE] | \.[0-9] ) )     # the .0 of 2.0, from pandas
      | (?P<latex> \\ (?: (?: text[a-z]* | math[a-z]+ | boxed ) \{
                        | [()\[\],;!] | q?quad | item )? )
      | (?P<html> </? (?: li | [ou]l | br | p | b | em | strong | code | pre ) [ ]?/? > )
    )
    """,
    re.VERBOSE,
)
_REPLACEMENTS = {"right": "→", "left": "←", "dots": "...", "nothing": "", "latex": " ", "html": " "}
_EXPONENT = re.compile(r"(?<![\w.]) \d (?: \.\d{1,30} )? [eE] \+0\d (?!\w)", re.VERBOSE)
_QUOTES_AND_EMPHASIS = str.maketrans(dict.fromkeys("\"'`*$", " "))


def unstyled(text: str) -> str:
    """Return text without colour codes and JSON escapes, and with one form of each character."""
    if "\\" in text:
        text = _STRING.sub(_without_escapes, text)
    text = _TERMINAL_CODE.sub("", text)
    if text.isascii():
        return text
    return normalize("NFKC", text).translate(_TYPOGRAPHY)


def _without_escapes(string: re.Match[str]) -> str:
    """Return a JSON string with its characters in place of their escapes, if it stays one line."""
    if _LATEX.search(string[0]):
        return string[0]
    try:
        content: str = json.loads(f'"{string["content"]}"', strict=False)
    except ValueError:
        return string[0]
    if "\n" in content or "\r" in content:
        return string[0]
    return '"' + content.replace('"', "'").replace("\\", " ") + string["end"]


def without_half_an_escape(text: str) -> str:
    """Return a text without the start of a JSON escape in which it was cut off."""
    half = _HALF_AN_ESCAPE.search(text, max(len(text) - len("\\u000"), 0))
    return text[: half.start()] if half else text


def bare(text: str) -> str:
    r"""Return unstyled text without quotes or markup, and with single spaces and plain arrows.

    >>> bare(r'**Disc 1.0:**  $"A" \to \text{C}$')
    'Disc 1: A → C'
    """
    if "\\" in text and "{" in text:
        text = text.replace("}", " ")  # the end of \text{C}
    if "+" in text:
        text = _EXPONENT.sub(lambda number: str(float(number[0])), text)  # 2.0e+00, from NumPy
    text = _MARKUP.sub(lambda markup: _REPLACEMENTS[str(markup.lastgroup)], text)
    text = text.translate(_QUOTES_AND_EMPHASIS)
    return " ".join(text.split())


def line_ends_in(text: bytes) -> int:
    """Count the ends of lines, also those that only end a record (see `source.buffer`)."""
    return text.count(b"\n") + text.count(b"\r")


def whole_number(digits: str) -> int:
    """Parse a number that may have thousands separators, or more digits than `int` accepts."""
    digits = digits.replace(",", "")
    if len(digits) < _MOST_DIGITS_FOR_INT:
        return int(digits)
    from decimal import Decimal

    return int(Decimal(digits))
