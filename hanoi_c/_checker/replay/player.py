"""Plays a list of records, which may come from text or from Python objects."""

from collections.abc import Iterable

from ..records.kinds import ROW_WITH_DISC, SHARED, MoveRecord, Piece
from ..records.lexicon import NO_PEG
from .problems import Problem, malformed, unknown_pegs
from .referee import Referee, is_at_goal, new_board
from .roles import CONFLICTING_DISC, Head, Question, Roles

_MOVES_THAT_CONFIRM_A_GUESS = 2


class Player:
    """Takes a list's moves and any problems in order, and then `end`.

    Attributes:
        referee: The board, and the first problem.
        roles: How the records are read. Until that is known, the moves wait in `head`.
        head: The first moves.
        steps: The step numbers so far.
    """

    def __init__(self, question: Question, is_guess: bool = False) -> None:
        """With `is_guess`, the order of each move's parts was guessed (see rule 10)."""
        self.referee = Referee(question.puzzle)
        self.roles: Roles | None = None
        self.steps = question.new_steps()
        self._question = question
        self.head = Head(question)
        self._doubtful_move: Piece | None = None
        self._half_move: Piece | None = None  # that was dropped from the end
        self._is_guess = is_guess

    @property
    def move_count(self) -> int:
        """The number of moves that it has taken, legal or not."""
        if self.roles is None:
            return len(self.head.moves)
        return self.referee.board.listed

    def assume_usual_roles(self) -> None:
        """Set the roles before the first move, where the caller knows them."""
        self.roles = self._question.usual_roles()

    def take(self, record: MoveRecord, piece: Piece) -> None:
        """Take the next move."""
        if self.roles is not None:
            self._play(record, piece, self.roles)
            return
        self.head.add(record, piece)
        self.steps.take(record.step)
        if self.head.is_complete():
            self._play_head()

    def take_if_right(self, record: MoveRecord, piece: Piece) -> None:
        """Take a last move whose last value may be cut short. If it is wrong, it is dropped."""
        self._doubtful_move = piece
        self.take(record, piece)

    def drop_half_move(self, piece: Piece) -> None:
        """Note that the text was cut off in a move."""
        self._half_move = piece

    def stop(self, problem: Problem) -> None:
        """Record a problem that comes after the moves so far, unless one of those has its own."""
        self._play_head()
        self.referee.stop(problem)

    def end(self) -> None:
        """Play any waiting moves. If the list fails but may have been misread, it is malformed."""
        list_fits_in_head = self.roles is None
        self._play_head()
        if self._half_move and self.referee.is_solved():  # A cut must not make an answer pass.
            self.referee.stop(malformed(self._half_move, "begins a move after the goal is reached"))
        if self.roles is None or not self.head.moves or not self.referee.fails():
            return
        if self._may_count_pegs_from_zero(self.roles, list_fits_in_head):
            labels = ",".join(map(str, range(self._question.puzzle.pegs)))
            what = "begins a list that fails if pegs count from 1, but may count them from 0"
            advice = f"If it does, give --labels {labels} (in Python, labels=)."
            self.referee.overrule(malformed(self.head.pieces[0], what, advice))
        elif self._may_begin_with_pegs(self.roles, list_fits_in_head):
            what = "begins a list that fails if its first numbers are discs, but they may be pegs"
            advice = "Name the columns in a header, such as 'from,to,disc'."
            self.referee.overrule(malformed(self.head.pieces[0], what, advice))
        elif self._is_unconfirmed_guess(self.roles):
            piece = self.head.pieces[self.referee.board.made]
            what = "looks illegal, but the order or the numbering of its parts had to be guessed"
            advice = "Name the format, or write each move as 'Move disk 1 from A to C'."
            self.referee.overrule(malformed(piece, what, advice))

    def _play_head(self) -> None:
        if self.roles is not None or not self.head.moves:
            return
        self.roles = self.head.roles()
        self.steps = self._question.new_steps()  # They are taken again, now that roles are known.
        self.referee.name_pegs(self.head.names_for_messages(self.roles))
        for record, piece in zip(self.head.moves, self.head.pieces, strict=True):
            self._play(record, piece, self.roles)

    def _play(self, record: MoveRecord, piece: Piece, roles: Roles) -> None:
        step = roles.step_of(record)
        move = roles.move_of(record)
        if piece is self._doubtful_move:
            is_played = self.steps.accepts(step) and self.referee.play(move)
            if not is_played:
                self.drop_half_move(piece)
            return
        if wrong_step := self.steps.problem_of(step, piece):
            self.referee.stop(wrong_step)  # From now on it accepts any move, and only counts it.
        self.steps.take(step)
        if self.referee.play(move):
            return
        problem = self._misreading(record, move, piece) or self.referee.why_refused(move, piece)
        self.referee.stop(problem)
        self.referee.play(move)  # The stopped board counts it as one of the list's moves.

    def _misreading(
        self, record: MoveRecord, move: tuple[int, ...], piece: Piece
    ) -> Problem | None:
        """Return why a refused move is malformed, if it may not mean what we took it for."""
        if record.size and record.disc and move[0] == CONFLICTING_DISC:
            return malformed(piece, "names two different discs")
        names = list(dict.fromkeys([*self.head.peg_names, record.source, record.target]))
        if not any(self._may_be_label(name, len(names)) for name in (record.source, record.target)):
            return None
        return unknown_pegs(piece, names, self._question.puzzle)

    def _may_be_label(self, name: str, names_used: int) -> bool:
        """Return whether a name may be a peg's under labels that the caller did not give."""
        puzzle, lexicon, _ = self._question
        if lexicon.labels or lexicon.peg(name) != NO_PEG:
            return False
        if name[0] in "-0123456789":
            return False  # Peg 7 does not exist.
        # After A, B and C, a D is one peg too many. In "A to D" alone, it may mean "destination".
        next_letter = chr(ord("A") + puzzle.pegs)
        return not (name == next_letter and names_used > puzzle.pegs)

    def _may_count_pegs_from_zero(self, roles: Roles, list_fits_in_head: bool) -> bool:
        """Rule 11: return whether a list that never names peg 0 could be right if it counts from 0.

        To move a disc from the middle peg to the last, "1 2" is such a list.
        """
        names = self.head.peg_names
        if roles.lexicon.labels or "0" in names or not all(map(str.isdecimal, names)):
            return False
        from_zero = roles._replace(pegs_from_zero=True)
        return self._may_be_right(map(from_zero.move_of, self.head.moves), list_fits_in_head)

    def _may_begin_with_pegs(self, roles: Roles, list_fits_in_head: bool) -> bool:
        """Rule 11: return whether rows such as "1 3 2" could be right if they end with the disc."""
        if any(move.spelling != ROW_WITH_DISC for move in self.head.moves):
            return False
        peg = roles.lexicon.peg
        moves = [(peg(move.disc), peg(move.source)) for move in self.head.moves]
        return self._may_be_right(moves, list_fits_in_head)

    def _may_be_right(self, head: Iterable[tuple[int, ...]], list_fits_in_head: bool) -> bool:
        """Return whether the list could be right if its first moves were these."""
        board = new_board(self._question.puzzle)
        refused = board.play(head)
        if refused:
            return False
        if not list_fits_in_head:
            return True  # The later moves were not kept, so a legal head is all that we can check.
        return is_at_goal(board, self._question.puzzle)

    def _is_unconfirmed_guess(self, roles: Roles) -> bool:
        """Rule 10: return whether a guessed reading is illegal before any move has confirmed it."""
        if self.referee.problem is None or self.referee.board.made >= _MOVES_THAT_CONFIRM_A_GUESS:
            return False
        first = self.head.moves[0]
        if len(self.head.moves) == 1 and first.may_be_step and first.disc == "1":
            return True  # The 1 of "1 A C" may be a step or a disc.
        names_disc_zero = first.disc == "0" or roles.discs_from_zero
        return self._is_guess or first.spelling == SHARED or names_disc_zero
