"""The replay of one answer. The kernel plays the records that it knows; a grammar reads the rest.

What the grammar finds is taught to the kernel, so each distinct record is parsed only once.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache

from . import _backend
from .grammars import END, Grammar, Note, Spelled
from .integers import brief, counted
from .labels import LETTERS
from .rules import IllegalMoveError, moving_disc, state_of
from .verdicts import Verdict, as_steps, quoted, unfinished

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from types import ModuleType
    from typing import Any

    from ._core import Records
    from .grammars import Reading
    from .rules import State
    from .solution import Solution

    # The grammar, its state, the text it left over, and what to add to a peg's number.
    Context = tuple[Grammar, Any, str, int]

LONGEST_RECORD = 1 << 20
_SHORT = 256  # characters left over that a context may hold and still be worth remembering
_UNMASKED = 10**18  # The kernel blanks out no number from here up.


@cache
def _records(kernel: ModuleType) -> Records:
    return kernel.Records()  # type: ignore[no-any-return]


@lru_cache(maxsize=4096)
def _interned(context: Context) -> Context:
    """The kernel compares contexts by identity."""
    return context


@lru_cache(maxsize=4096)
def _read(grammar: Grammar, state: Any, text: str) -> Reading:
    return grammar.read(state, text)


class Replay:
    """Plays an answer on a board until its first problem, and gives the verdict."""

    def __init__(self, puzzle: Solution, grammar: Grammar) -> None:
        self._puzzle, self._grammar = puzzle, grammar
        self._board = _backend.kernel.Board(puzzle.start._places, puzzle.pegs)
        self._context = _interned((grammar, grammar.initial, "", 0))
        self._line = 1
        self._first: Spelled | None = None
        self._shift = 0
        self._counts: dict[str, tuple[int, Note]] = {}
        self._ignored: list[int] = []
        self._fault: tuple[int, Note] | None = None  # the problem, if a move follows
        self._verdict: Verdict | None = None

    def of_moves(self, moves: Iterable[Any]) -> Verdict:
        """Judge Python objects."""
        for move in self._board.play(moves):
            try:
                return self._illegal(0, Spelled("", move, "fixed"))
            except (TypeError, LookupError):
                message = "is not (disc, source, target) or (source, target), in integers"
                number = self._board.made + 1
                return self._judge("malformed", "not-a-move", 0, f"Item {number:,} {message}.")
        return self._conclude(may_be_empty=True)

    def of_chunks(self, chunks: Iterable[bytes], may_be_empty: bool = False) -> Verdict:
        """Judge UTF-8 whose lines end in LF, or the bytes of whole rows."""
        grammar, puzzle, records = self._grammar, self._puzzle, _records(_backend.kernel)
        least = min(max(puzzle.discs, puzzle.pegs, grammar.largest) + 1, _UNMASKED)
        first_step = min(puzzle._window[1] + 1, _UNMASKED) if grammar.steps else 0
        cutting = grammar.row_size, grammar.cut_at_brackets, least, first_step
        for data in chunks:
            at = 0
            while at < len(data):
                key, pending = b"", len(self._context[2])
                if pending <= _SHORT:
                    self._context, at, lines, key = records.replay(
                        self._board, self._context, data, at, cutting
                    )
                    self._line += lines
                    if at == len(data):
                        break
                # Taking as much again as is left over keeps a long record's cost linear.
                end = at + len(key) if key else data.find(b"\n", at + pending) + 1 or len(data)
                before = self._context
                move = self._take(data[at:end].decode("latin-1" if grammar.row_size else "utf-8"))
                if self._verdict is not None:
                    return self._verdict
                if key and move is not None and self._holds_for_any_number(key, move):
                    records.learn(before, key, self._context, move)
                at = end
        if not grammar.row_size:
            self._take("\n" + END)
        return self._conclude(may_be_empty) if self._verdict is None else self._verdict

    def _holds_for_any_number(self, key: bytes, move: tuple[int, ...]) -> bool:
        """Return whether a record means the same whatever numbers its key leaves blank."""
        if self._grammar.row_size:
            return True
        blanks, pending = len(re.findall(b"\xff+", key)), self._context[2]
        if len(pending) > _SHORT or (blanks and re.search(r"\d", pending)):
            return False
        return not self._grammar.steps or blanks == self._grammar.steps * bool(move)

    def _take(self, new: str) -> tuple[int, ...] | None:
        """Read and play some text. If all that it held was one move or none, return that or ()."""
        grammar, state, pending, _ = self._context
        line = self._line - pending.count("\n")
        self._line += new.count("\n")
        text = pending + new
        head, tail = text[: LONGEST_RECORD + 2], text[LONGEST_RECORD + 2 :]
        state, finds, pending = (_read if len(head) < 512 else _read.__wrapped__)(
            grammar, state, head
        )
        routine = self._first is not None or not finds
        move: tuple[int, ...] = ()
        for lines, find in finds:
            if isinstance(find, Note):
                self._note(line + lines, find)
                routine = False
            else:
                move = self._play(line + lines, find)
            if self._verdict is not None:
                return None
        if len(pending) > LONGEST_RECORD:
            line += head.count("\n") - pending.count("\n")
            raise ValueError(f"line {line:,} starts a record of over 1 MiB, which is too long")
        self._context = grammar, state, pending, self._shift
        if len(pending) <= _SHORT:
            self._context = _interned(self._context)
        if tail:
            self._line -= tail.count("\n")
            self._take(tail)
            return None
        return move if routine and len(finds) <= 1 else None

    def _note(self, line: int, note: Note) -> None:
        if note.kind == "count":
            if len(self._counts) < 2:  # Two that differ cannot both be true.
                self._counts.setdefault(note.text.lstrip("0"), (line, note))
        elif not self._grammar.forgiving:
            self._verdict = self._malformed(line, note)
        else:
            if self._first is not None or not self._ignored:
                self._ignored.append(line)
            if self._fault is None and (note.kind != "text" or self._first is not None):
                self._fault = line, note

    def _play(self, line: int, spelled: Spelled) -> tuple[int, ...]:
        move, board = spelled.move, self._board
        if self._fault is not None:
            self._verdict = self._malformed(*self._fault)
            return move
        if self._first is None:
            self._first = spelled
            self._shift = int(0 in move[-2:] and self._legal_from_zero(spelled))
        if self._shift and spelled.pegs_as == "numbers":
            move = _from_zero(move)
        if spelled.step is not None and spelled.step != self._puzzle._window[1] + board.made + 1:
            self._verdict = self._malformed(line, Note(spelled.text, "not-a-move"))
        elif board.play((move,)):
            self._verdict = self._illegal(line, spelled._replace(move=move))
        return move

    def _legal_from_zero(self, first: Spelled) -> bool:
        board = _backend.kernel.Board(self._puzzle.start._places, self._puzzle.pegs)
        return first.pegs_as == "numbers" and not board.play([_from_zero(first.move)])

    def _state(self) -> State:
        return state_of(self._board.places(), self._puzzle.pegs)

    def _names(self) -> Sequence[object]:
        """Return the pegs' names as the answer spells them."""
        if self._first is not None and self._first.pegs_as == "letters":
            return LETTERS
        return self._grammar.names or range(1 - self._shift, 256)

    def _judge(self, status: str, reason: str | None, line: int, message: str) -> Verdict:
        if self._ignored and status != "malformed":
            places = " and from line ".join(f"{line:,}" for line in self._ignored)
            message += f" Text that is not moves was ignored from line {places}."
        at = None if self._grammar.row_size else line or None
        made, minimum = self._board.made, self._puzzle.length
        return Verdict(status, reason, made, minimum, at, self._state(), message)

    def _illegal(self, line: int, spelled: Spelled) -> Verdict:
        number = self._board.made + 1
        try:
            moving_disc(self._state(), spelled.move, self._names())
        except IllegalMoveError as error:
            where = f" on line {line:,}" * bool(line and not self._grammar.row_size)
            text = quoted(spelled.text) if spelled.text else _shown(spelled.move)
            message = f"Move {number:,}{where}, {text}, is illegal: {error}."
            hint = self._other_reading(spelled, error.reason)
            return self._judge("illegal", error.reason, line, message + hint)
        raise TypeError("the move changed while it was being read")

    def _other_reading(self, spelled: Spelled | None, reason: str) -> str:
        """Name another meaning that the text may have, and the option that selects it."""
        first, number = self._first, self._board.made + 1
        # Discs 1 and 2 make moves 1 and 2, so step numbers taken for discs fail by move 3.
        if (
            spelled
            and spelled.might_be_step
            and spelled.move[0] == number <= 3
            and reason in ("no-such-disc", "not-on-top")
        ):
            return as_steps(
                spelled.text,
                self._names() if spelled.pegs_as == "letters" or self._shift else None,
                self._puzzle.pegs,
            )
        if first is None or first.pegs_as != "numbers" or self._shift:
            return ""
        if self._legal_from_zero(first) or (spelled and 0 in spelled.move[-2:]):
            labels = ",".join(map(str, range(self._puzzle.pegs)))
            labels = labels.replace(",", "") if self._puzzle.pegs <= 10 else labels
            return (
                " Pegs were counted from 1; if the answer counts them from 0, "
                f'give --labels {labels} (in Python, labels="{labels}").'
            )
        return ""

    def _malformed(self, line: int, note: Note) -> Verdict:
        text, made = quoted(note.text), counted(self._board.made, "move")
        reason = "wrong-count" if note.kind in ("count", "wrong-count") else "not-a-move"
        if note.kind == "count":
            message = f"The count on line {line:,}, {text}, is wrong: the answer lists {made}."
        elif reason == "wrong-count":
            message = f"Line {line:,} should give the count of moves in plain digits, not {text}."
        elif self._grammar.forgiving:
            message = f"Line {line:,}, {text}, is not a move; every move must be written out."
        else:
            message = f"Line {line:,}, {text}, is not what the format has after {made}."
        return self._judge("malformed", reason, line, message)

    def _conclude(self, may_be_empty: bool) -> Verdict:
        """Judge an answer in which every move was legal."""
        made, minimum, goal = self._board.made, self._puzzle.length, self._puzzle.goal
        if not made and minimum and not may_be_empty:
            message = (
                "The answer holds no move. Write one a line, as in '1 3' or 'Move disk 1 from A to "
                "C'; for other peg names give --labels, and for UTF-16 give --encoding."
            )
            return self._judge(
                "malformed", "no-moves", 0, message if self._grammar.forgiving else message[:25]
            )
        for line, note in self._counts.values():
            if note.agrees is not None and not note.agrees(made):
                return self._malformed(line, note)
        if self._board.places() != goal._places:
            message = unfinished(made, self._state(), goal, self._names())
            return self._judge("unfinished", None, 0, message + self._other_reading(None, ""))
        solved = f"Solved in {counted(made, 'move')}"
        if made > minimum:
            return self._judge("solved", None, 0, f"{solved}, but {brief(minimum)} would do.")
        proved = "possible" if self._puzzle.pegs <= 4 else "known"
        return self._judge("optimal", None, 0, f"{solved}, the fewest {proved}.")


def _from_zero(move: tuple[int, ...]) -> tuple[int, ...]:
    return (*move[:-2], move[-2] + 1, move[-1] + 1)


def _shown(move: Sequence[int]) -> str:
    return f"({', '.join(brief(int(move[i])) for i in range(len(move)))})"
