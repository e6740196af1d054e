"""Reads an answer in one format, as strictly as an online judge."""

from ..._text.integers import counted
from ...formats import Format
from ...solution import Solution
from .. import limits
from ..records.kinds import Piece
from ..replay.problems import NO_MOVES, Problem, malformed, shortened, wrong_count
from ..replay.referee import NUMBERS, Referee
from ..replay.steps import Steps
from ..source.buffer import Buffer
from ..verdict import Verdict
from . import fast_paths
from .grammar import HeaderOrFooter, NextMove, grammar_of
from .template_patterns import END, is_finished

_USUAL_WINDOW = 1 << 10  # bytes in which a line is looked for first


class StrictReader:
    """Expects the header, the lines with their separators, the footer, and nothing else."""

    def __init__(self, buffer: Buffer, puzzle: Solution, format: Format) -> None:
        self._buffer = buffer
        self._puzzle = puzzle
        self._grammar = grammar_of(format, puzzle.discs, puzzle.pegs)
        self._referee = Referee(puzzle, peg_names=format.labels or NUMBERS)
        self._steps = Steps(puzzle, are_required=self._grammar.has_steps)
        self._counts: list[tuple[HeaderOrFooter, Piece]] = []  # to check once the moves are counted
        self._lines: tuple[int, int] | None = None  # of the first move and the last

    def read(self) -> Verdict:
        """Read the answer as far as its first problem, and judge it."""
        steps = (
            self._read_header,
            self._read_moves,
            self._read_footer,
            self._read_rest,
            self._check_counts,
        )
        for step in steps:
            if problem := step():
                self._referee.stop(problem)
                break
        return self._referee.verdict(self._lines)

    # Each step returns the problem that it finds, if any.

    def _read_header(self) -> Problem | None:
        header = self._grammar.header
        if not header.template:
            return None
        text = self._peek()
        if self._take_header_or_footer(header, text):
            return None
        is_missing = is_finished(text) or self._grammar.lines.match(text, 0)
        if header.has_count and (is_missing or header.loose.match(text)):
            return self._missing_count(text)
        return self._unexpected(text, expected=repr(header.template.rstrip("\n")))

    def _read_moves(self) -> Problem | None:
        while True:
            text, move = self._peek_move()
            if move is None:
                return None
            is_first = self._referee.board.made == 0
            if problem := self._play(move):
                return problem
            if is_first:
                continue  # The first line has no separator, so it is unlike the others.
            played = fast_paths.play_cached(self._grammar, move, text, self._referee, self._buffer)
            if played:
                self._steps.take_expected(played)
                self._extend_lines(self._buffer.last_line, self._buffer.last_line)

    def _read_footer(self) -> Problem | None:
        footer = self._grammar.footer
        if not footer.template.strip():
            return None
        text = self._peek()
        if self._take_header_or_footer(footer, text):
            return None
        loose = footer.loose.match(text)
        if footer.has_count and is_finished(text, loose.end() if loose else 0):
            return self._missing_count(text)
        if is_finished(text):
            return self._unexpected(text, expected=repr(footer.template.rstrip("\n")))
        return self._unexpected(text)

    def _read_rest(self) -> Problem | None:
        """Only white space may follow."""
        text = self._peek()
        has_footer = bool(self._grammar.footer.template.strip())
        give_up_at = self._buffer.position + limits.MOST_WASTED_BYTES
        while data := self._buffer.peek(limits.LONGEST_RECORD):
            if not data.decode(errors="ignore").isspace():
                return self._unexpected(text, expected="the end" if has_footer else None)
            self._buffer.skip(len(data), newlines=0)  # A message names the line of `text`.
            if self._buffer.position > give_up_at:
                raise limits.too_long_without_a_move()
        return None

    def _check_counts(self) -> Problem | None:
        moves = self._referee.board.made
        if self._puzzle.length and not moves:
            return NO_MOVES
        for part, piece in self._counts:
            if not part.agrees(piece.text.decode(), moves):
                return wrong_count(piece, moves)
        return None

    # Moves

    def _peek_move(self) -> tuple[str, NextMove | None]:
        """Return the text that comes next, and the move that it starts with."""
        is_first = self._referee.board.made == 0
        text = self._peek(_USUAL_WINDOW)
        move = self._grammar.next_move(text, is_first)
        # Trust only a match that ends in the first half of the window. More text could change it.
        is_certain = move is not None and 2 * len(move.separator + move.line.text) < len(text)
        if is_certain or text.endswith(END):
            return text, move
        text = self._peek()
        return text, self._grammar.next_move(text, is_first)

    def _play(self, move: NextMove) -> Problem | None:
        self._take(move.separator)
        piece = self._take(move.line.text)
        self._extend_lines(piece.line, piece.line + piece.text[:-1].count(b"\n"))
        if wrong_step := self._steps.problem_of(move.line.step, piece):
            return wrong_step
        self._steps.take(move.line.step)
        if not self._referee.play(move.line.move):
            return self._referee.why_refused(move.line.move, piece)
        return None

    def _extend_lines(self, first: int, last: int) -> None:
        if self._lines is not None:
            first = self._lines[0]
        self._lines = first, last

    # Text

    def _peek(self, size: int = limits.LONGEST_RECORD) -> str:
        """Return the text that comes next. If the answer ends there, a newline and `END` follow."""
        data = self._buffer.peek(size)
        text = data.decode(errors="ignore")
        return text if len(data) == size else f"{text}\n{END}"

    def _take(self, text: str) -> Piece:
        """Move past the start of what `_peek` has returned."""
        piece = Piece(text.partition(END)[0].encode(), self._buffer.line)
        real_size = len(self._buffer.peek(len(piece.text)))  # without a newline that `_peek` added
        self._buffer.skip(real_size, piece.text.count(b"\n"))
        return piece

    def _take_header_or_footer(self, part: HeaderOrFooter, text: str) -> bool:
        """Move past the header or the footer, if the text starts with it."""
        found = part.exact.match(text)
        if found is None:
            return False
        piece = self._take(found[0])
        if part.has_count:
            self._counts.append((part, piece))
        return True

    # Messages

    def _missing_count(self, text: str) -> Problem:
        if is_finished(text):
            message = "The answer ends where the format has the number of moves."
            return Problem(message, reason="wrong-count", line=self._buffer.line)
        piece = Piece(_first_line(text).encode(), self._buffer.line)
        what = "should give the number of moves in plain digits"
        return malformed(piece, what, reason="wrong-count")

    def _unexpected(self, text: str, expected: str | None = None) -> Problem:
        """Show some text beside what was `expected`, or by default beside a valid move."""
        line = self._buffer.line
        moves = self._referee.board.made
        separator = self._grammar.separator_at_start(text) if moves else None
        if separator and "\n" in separator and not is_finished(text):
            text = text.removeprefix(separator)  # The mistake is on the line after the separator.
            line += separator.count("\n")
        found = _first_line(text)
        expected = expected or repr(self._valid_line_like(found))
        return Problem(
            f"Line {line:,} does not follow the format after {counted(moves, 'move')}: "
            f"expected {expected}, found {found!r}.",
            line=line,
        )

    def _valid_line_like(self, found: str) -> str:
        """Return the line that was probably meant if only its spacing is wrong, or the template."""
        meant = self._grammar.lines.match(" ".join(found.split()) + "\n", 0)
        line = meant.text if meant else self._grammar.example
        return line.removesuffix("\n")


def _first_line(text: str) -> str:
    return shortened(text.partition("\n")[0])
