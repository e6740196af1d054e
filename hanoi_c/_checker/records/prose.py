"""The few questions that the rules ask about text that is not a move."""

from .headers import is_moves_key
from .kinds import Mark
from .lexicon import Lexicon
from .patterns import compiled

_FINAL_ANSWER = r"(?: final | correct(?:ed)? | revised ) [ ] (?: answer | solution | list )"
_MARK = compiled(
    rf"""
      \b {_FINAL_ANSWER}
    | \b answer ~ (?: is \b | : )
    | \b (?: final | corrected ) ~:
    | \b (?: moves | solution | answer ) ~= $
    | ^ \W*+ solution \W*+ $
    """
)
# A key of an object. JavaScript's keys have no quotes.
_KEY = r"""(?: ["'] | \{ \s*+ ) (?P<name> \w++ ) ["']? \s*+ :"""
_KEY_AT_START = compiled(rf"\s*+ \{{?? \s*+ {_KEY}")
_KEY_AT_END = compiled(rf"{_KEY} \s*+ $")
_HEADING = compiled(
    rf"\W*+ (?: {_FINAL_ANSWER} | (?: answer | final | corrected ) ~: | solution ) \W*+"
)

_CAPTION = compiled(r"^ \W*+ (?: goal | objective ) \b | : $")
_ELLIPSIS_OR_PAIR = r"\.\.\. | <letter_pair>"
_DISC_NOUN = compiled(r"\b <disc_noun> (?![a-z])")
_NOT_ABOUT_PEGS = compiled(
    r"""
      (?: \b <peg_noun> ~\w++ | \b \w | <place> )
      ~ (?: [:=] | has | holds )? ~ <stack>                                 # Peg A holds [2, 1]
    | (?: [:=] | has | holds | <disc_noun>s ) ~ <stack>                     # discs [2, 1]
    | \[ (?> ~<stack>,? ){3,}+ ~\]                                          # [[2, 1], [], []]
    | \b [0-9]++ [ -] (?: moves? | steps? | <disc_noun>s? ) \b              # 3 discs
    | (?: step | <disc_noun>s? ) ~ [0-9]++ (?> (?: , | ,?[ ]and ) [ ][0-9]++ )*+    # discs 1 and 2
    | mid(?:dle)? ~ <disc_noun>
    | (?<![0-9]) [0-9]*+ \^ \S*+                                            # 2^3
    """
)
_COUNT_OF_MOVES = compiled(
    r"""
    (?<! [\w.,(\[^] ) (?<! ,[ ] )                   # not in a list of numbers, or in a formula
    (?P<number> [0-9]++ (?> ,[0-9]{3} )*+ )
    (?: \W{1,9}+ (?: \w++[ ] )? (?: moves? | steps? ) \b                # 7 moves, 7 legal moves
      | (?= \W*+ $ ) )                                                  # or the line ends
    """
)


def mark_of(text: str, words: str) -> Mark:
    """Rule 8: return how some text announces that the answer follows.

    Both forms of the text are needed, since "moves": in quotes is a mark, and Moves: is not.
    """
    key = _KEY_AT_END.search(text)
    name = key["name"].lower() if key else ""
    if is_moves_key(name):
        return Mark.MOVES_KEY
    return Mark.WORDS if name in ("solution", "answer") or _MARK.search(words) else Mark.NONE


def starts_with_moves_key(text: str) -> bool:
    """Return whether some text starts with the key "moves"."""
    key = _KEY_AT_START.match(text)
    return key is not None and is_moves_key(key["name"])


def is_heading(words: str) -> bool:
    """Return whether some words are a mark and nothing else, as "# Final answer" is."""
    return bool(_HEADING.fullmatch(words))


def could_be_move(words: str, lexicon: Lexicon) -> bool:
    """Rule 7: return whether some words may be a move that we cannot read, or stand for moves."""
    if _CAPTION.search(words):
        return False  # "Goal: A -> C", or "From A to C:"
    if lexicon.compiled(_ELLIPSIS_OR_PAIR).search(words):
        return True  # "and so on...", or "AC again"
    if not any(map(str.isalpha, words)):
        return True  # "1 2 2 3"
    pegs = set(pegs_in(words, lexicon))
    if len(pegs) == 1:
        return bool(_DISC_NOUN.search(words))  # "Disc 1 to C"
    return len(pegs) > 1  # "C hands it back to A"


def pegs_in(words: str, lexicon: Lexicon) -> list[str]:
    """Return the names of the pegs that some words mention, outside any position."""
    if not lexicon.value.search(words):
        return []
    values = lexicon.value.findall(_NOT_ABOUT_PEGS.sub(" ", words))
    if not lexicon.labels:
        values = [value for value in values if value != "a"]  # the English article
    return [value for value in values if lexicon.may_be_peg(value)]


def stated_count(words: str) -> str | None:
    """Rule 9: return the digits of the number of moves that some words state, if any.

    That is the first number that they call moves or steps, or else the number that ends them.
    """
    count = _COUNT_OF_MOVES.search(words)
    return count["number"].replace(",", "") if count else None
