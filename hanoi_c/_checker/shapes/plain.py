"""Text without its looks: colours, emphasis, typography and LaTeX change no move."""

import re
from unicodedata import normalize

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_CELL_TAGS = re.compile(r"(?></?t[dhr]> *+)++")  # a row of an HTML table
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("‐‑–—−─━•·◦▪", "-")
    | dict.fromkeys("→⟶⇒⟹⇨↦➔➜➝➞➡►▶", "→")
    | dict.fromkeys("←⟵⇐⇦⬅◄◀", "←")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\x1a", " ")
    | {"。": ".", "、": ",", "⋮": "...", "⋯": "...", "\ufe0f": "", "\xad": ""}
)
_RIGHT_ARROW = re.compile(
    r"(?<![-=])[-=]++[>→]++ | →++ | \\(?:long)?(?:to|[rR]ightarrow)(?![a-z])", re.X
)
_LEFT_ARROW = re.compile(
    r"(?<![<←])[<←]++[-=]++ | ←++ | \\(?:long)?(?:gets|[lL]eftarrow)(?![a-z])", re.X
)
_WRAPPING = re.compile(
    r"""
      \\ (?: text[a-z]* | math[a-z]+ | boxed ) \{ (?P<inside> [^{}]*+ ) \}?  # \text{Move}
    | \\ [lcv]? (?P<dots> dots )                                             # \ldots
    | \\ (?: [()\[\],;!] | q?quad | item )?                                  # \(, \quad
    | </? (?: li | [ou]l | br | p | b | em | strong | code | pre ) [ ]?/? >  # <li>
    """,
    re.VERBOSE,
)
_DECORATION = str.maketrans(dict.fromkeys("\"'`*$", " "))
_APOSTROPHE = re.compile(r"'(?<=[a-zA-Z]')(?=[a-zA-Z])")
_WHOLE_FLOAT = re.compile(
    r"""
    (?<![\w.]) [0-9]{1,9}
    (?: \.0++                                 # 2.0, from pandas
      | (?: \.[0-9]{1,30} )? [eE]\+[0-9]{2}  # 2.000e+00, from NumPy and spreadsheets
    )
    (?![\w]|\.[0-9])
    """,
    re.VERBOSE,
)


def unstyled(text: str) -> str:
    """Return text without colour codes, and with one form of each character."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "</t" in text:
        text = _CELL_TAGS.sub("|", text)
    if text.isascii():
        return text.replace("\x1a", " ")  # DOS ends a file with it.
    return normalize("NFKC", text).translate(_TYPOGRAPHY)


def bare(text: str) -> str:
    r"""Return unstyled text without quotes or emphasis, and with single spaces and plain arrows.

    >>> bare(r'**Disc 1.0:**  $"A" \to "C"$')
    'Disc 1: A → C'
    """
    if "<" in text or "←" in text or "\\" in text:
        text = _LEFT_ARROW.sub("←", text)
    if ">" in text or "→" in text or "\\" in text:
        text = _RIGHT_ARROW.sub("→", text)
    if "\\" in text or "<" in text:
        text = _WRAPPING.sub(_unwrapped, text.replace("\\boxed{\\", "\\"))
    if "'" in text:
        text = _APOSTROPHE.sub("", text)
    if ".0" in text or "+" in text:
        text = _WHOLE_FLOAT.sub(_as_integer, text)
    return " ".join(text.translate(_DECORATION).split())


def _unwrapped(wrapping: re.Match[str]) -> str:
    return "..." if wrapping["dots"] else f" {wrapping['inside'] or ''} "


def _as_integer(number: re.Match[str]) -> str:
    value = float(number[0])
    return f"{value:.0f}" if value.is_integer() else number[0]
