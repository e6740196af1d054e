"""What a record that is no move says: a mark, a position, a caption, or something like a move.

The patterns are in the notation of `spellings`, and see text as `plain.bare` leaves it.
"""

import re
from enum import Enum, auto

from .notation import compiled


class Mark(Enum):
    """What some words say of the list that follows them."""

    FINAL = auto()  # It is the answer, whatever text comes first.
    NEXT = auto()  # It is the answer, if it comes next.
    ADDED = auto()  # It changes an earlier list.
    POSITION = auto()  # It is probably no list of moves.


_FINAL = compiled(
    r"""
      \b (?: final | correct(?:ed)? | revised ) [ ]
      (?: answer | solution | list | sequence | output )
    | \b answer ~ (?: is \b | : | $ )
    | (?: ^ | [.!] ) \W*+ (?: final | corrected | correction ) ~ (?: : | $ )
    """
)
_IN_EVERY_FINAL = "answer", "final", "correct", "revised"
_LIST_NAME = r"(?: moves | move_?list | solution | answer | steps | sequence | result )"
_MARKS_AT_THE_END = {
    # moves += [    moves.append(    moves[3] =
    Mark.ADDED: compiled(r"(?: \+=? | \.(?:append|extend) | [a-z]\[-?[0-9]+\]~= ) $"),
    # moves = [    "moves": [    The moves are
    Mark.NEXT: compiled(
        rf"""
          {_LIST_NAME} \w{{0,20}} ~ (?: :[^=]{{1,40}} )? = $
        | (?: ^ | [.,:{{] ) \W*+
          (?> (?: the | my | all | full | complete | final ) [ _] )*+
          {_LIST_NAME} ~ (?: : | is | are ) ~:? $
        """
    ),
    # pegs = [
    Mark.POSITION: compiled(
        r"(?: <peg_noun> | state | position | board | configuration | start | goal ) s? ~[:=] $"
    ),
}
_HEADING = compiled(rf"\W*+ (?: (?:the|my)~ )? (?: solution \W* | {_LIST_NAME} ~= )")


def mark_in(text: str, ends_line: bool) -> Mark | None:
    """Return the mark that some text is, be it a whole line or what leads in to a list."""
    if not ends_line and text.endswith(("=", ":", "+", "is", "are", "append", "extend")):
        for mark, pattern in _MARKS_AT_THE_END.items():
            if pattern.search(text[-80:]):
                return Mark.FINAL if mark is Mark.NEXT and _FINAL.search(text) else mark
    lower = text.lower()
    if any(word in lower for word in _IN_EVERY_FINAL) and _FINAL.search(text):
        return Mark.FINAL
    return Mark.NEXT if _HEADING.fullmatch(text) else None


COMMENT = re.compile(
    r"(?!\#N/A|\#[A-Z/0]{3,6}[!?][,;\s])(?:\#|//|/\*)"
)  # not a spreadsheet's error
FENCE_OR_RULE = re.compile(r"\s*+(?:(?:```|~~~)[`~]*+ ?[\w+#-]*+|[-=_*]{3,}+)[\s,;]*+")
ELLIPSIS = re.compile(r"[-,;|(\[ ]*+\. ?\. ?\.")
OMISSIONS = "...", "omitted", "and so on"
ONE_DISC = compiled(r"\b <disc_noun> (?!s)")
STACK = re.compile(
    r"\[|[:=] ?[0-9(]|[A-Z][ |]+[0-9]"
)  # Without this, there is no need to look for POSITIONS.
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
COUNT = compiled(
    r"""
    [ ,;|]*+
    (?: (?P<plain> [0-9]++ )
      | (?P<grouped> [0-9]{1,3} (?> ,[0-9]{3} )++ )                 # 1,048,575
      | [-+]? [0-9][0-9_]*+ (?: \.[0-9]++ )? (?: e[-+]?[0-9]++ )?   # 1.04858e+06
    )
    \.? [ ,;|]*+ (?: (?: \# | // ) .* )?
    """
)

# Fields of an object that wraps the list: {"discs": 3, "from": "A", "moves":
FIELDS = re.compile(
    r"""
    [\s,{]*+
    (?> ["'] [^"'\n]*+ ["'] \s*+ : \s*+
        (?: (?: "\w*+" | '\w*+' | [\w.-]++ ) [\s,}\]]*+ | \Z )
      | " (?: start | goal | \w*state ) " \s*+ : \s*+ \[ [0-9, ]*+ \] [\s,}]*+
    )++
    """,
    re.VERBOSE,
)

# What tells where discs are, rather than moving one.
POSITIONS = compiled(
    r"""
      \b (?: <peg_noun>~ (?: [0-9]+ | [a-z] ) | [a-z] | <place> ) ~[:=]~
      (?: [\[(] [0-9, ]*+ [\])] | (?> [0-9]++ (?! ~(?:→|to\b) ) [, ]*+ )++ )       # A: [2, 1]
    | ^ (?: <peg_noun>~ )? (?-i: [A-Z] ) ~\|?~ (?: \[ [0-9, ]*+ \] | [0-9 ]++ ) $   # A 2 1
    | \b (?: has | holds | contains | <disc_noun>s ) ~:?~ \[ [0-9, ]*+ \]         # holds [2, 1]
    | (?<! [\],] ) (?<! [\],][ ] )
      (?= (?: \[ [0-9, ]*+ \] [,| ]*+ ){0,12}? \[ ~[0-9]*+~ \] )                   # [2, 1], [], []
      (?> \[ [0-9, ]*+ \] [,| ]*+ ){3,}+
    """
)
CAPTION = compiled(
    r"""
    \W*+ (?> (?: the | initial | start(?:ing)? | final | end | goal | target | current ) [ _] )*+
    (?: (?: state | position | configuration | goal | objective | task | problem | puzzle | format
          | example | towers? [ ] of | <peg_noun>s ) \b
      | (?: legend ~:~ )? \w ~=~ [a-z]{3,} ~[,;]~ \w ~=     # A = source, B = ...
      | (?: initial | start | <role> ) ~[:=]
      | <peg_noun> ~ \w+ ~[:=] (?! .* (?: → | \b to \b ) )
    )
    """
)
ROLE_CAPTION = compiled(r"<role> ~[:=] [^\[]*+")  # "src=A dst=C" is a move if others are so worded.
CODE = compiled(
    r"""
      [a-z_] (?<! peg | rod ) (?<! pole | dis[ck] | move ) (?<! tower ) \(  # hanoi(n - 1, A, C)
    | \.py \b | \./ | ^[a-z]:[ ]Users | [0-9]{4}-[0-9]{2}-[0-9]{2}        # a command, a date
    | [0-9n)] ~ [+^×] ~ [0-9n({] | [0-9] ~-~ [0-9] ~=                     # 2^3 - 1 = 7
    """
)
MANY_DISCS = compiled(
    r"""
    \b (?: [0-9]*+ <disc_noun> s \b | [0-9]++ ~ (?: moves | steps ) \b | everything
         | (?: the | whole | entire ) [ ] (?: sub-? )? (?: tower | stack | pile ) \b (?! ~<name> ) )
    """
)
STATE_OF_AFFAIRS = compiled(
    r"\b (?: is | are | has | have | holds? | contains? | pegs | moves ) \b"
)
MOTION = compiled(r"\b (?: <verb> | to | onto | from ) \b | [→←]")
COMMAND = compiled(
    r"""
    (?!moves) <verb> \b
    (?! ~ (?: count | list | sequence | number | format | on ) \b | .* at~a~time )
    """
)
CORRECTION = compiled(r"\b (?: oops | should~(?: be | read | have ) | instead | replace ) \b")
# Code that changes the list of moves, and the like after its closing bracket.
EDIT = re.compile(
    r"""
      moves \. (?: insert | pop | remove | reverse ) \( | moves [ ]? (?: \*= | = [ ]? moves \[ )
    | del [ ] moves | \* [ ]? [0-9]+ \s* $ | \[ -?[0-9]* : -?[0-9]* \]
    """,
    re.VERBOSE,
)
REPETITION = compiled(r"\b (?: twice | [x×][2-9] | [2-9]~(?: x | times ) ) \b")
NUMBERS = compiled(
    r"(?! [0-9]{4}-[0-9]{2}- ) (?> [ ,;|\[\]()]*+ -? [0-9][0-9.]*+ (?: e[-+][0-9]++ )? ){2,}+ \W*+"
)

# These depend on the labels, so the lexicon compiles them.
TWO_PEGS = r"""
      (?: \b | (?<=peg) | (?<![\x00-\x7f]) ) <name> \)? (?: ~<peg_noun> )? ,?
      (?: ~[→←]~ | ~(?:on)?to~ ) <before_peg> \(? <name>                           # A to peg C
    | [\[(] ~ <name> (?: ~,~ <name> ){1,2} ~ [\])]                                 # [1, 1, 3]
"""
ON_TO_PEG = r"\b (?: then | back | again | and ) [ ] (?:on~)? to [ ] <before_peg> <name>"
DISC_TO_PEG = r"""
    \b (?: <disc_noun> (?!s) | (?: it | one | <size> ) \b ) [^.]{0,60}?
    (?: \b (?:on)?to~ | →~ ) <before_peg> (?! a[ ][a-z] ) <name>                   # disk 2 to C
"""
