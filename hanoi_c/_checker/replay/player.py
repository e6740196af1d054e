"""Plays a list of records, which may come from text or from Python objects."""

from ..records.kinds import MoveRecord, Piece
from .problems import Problem, malformed
from .referee import Referee
from .roles import CONFLICTING_DISC, Head, Question, Roles


class Player:
    """Takes a list's moves and any problems in order, and then `end`.

    Attributes:
        referee: The board, and the first problem.
        roles: How the records are read. Until that is known, the moves wait in `head`.
        head: The first moves.
        steps: The step numbers so far.
        refused: The move that the board has refused, if any, with its text.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        self.referee = Referee(question.puzzle)
        self.roles: Roles | None = None
        self.head = Head(question)
        self.steps = question.new_steps()
        self.refused: tuple[MoveRecord, Piece] | None = None
        self._half_move: Piece | None = None  # that was dropped from the end

    @property
    def move_count(self) -> int:
        """The number of moves that it has taken, legal or not."""
        if self.roles is None:
            return len(self.head.moves)
        return self.referee.board.listed

    @property
    def is_numbered(self) -> bool:
        """Whether its first move has a step number. This is known once the roles are."""
        return self.roles is not None and self.roles.step_of(self.head.moves[0]) is not None

    def assume_usual_roles(self) -> None:
        """Set the roles before the first move, where the caller knows them."""
        self.roles = self.question.usual_roles()

    def take(self, record: MoveRecord, piece: Piece) -> None:
        """Take the next move."""
        if self.roles is not None:
            self._play(record, piece, self.roles)
            return
        self.head.add(record, piece)
        self.steps.take(record.step)
        if self.head.is_complete():
            self._play_head()

    def drop_half_move(self, piece: Piece) -> None:
        """Note that the text was cut off in a move."""
        self._half_move = piece

    def stop(self, problem: Problem) -> None:
        """Record a problem that comes after the moves so far, unless one of those has its own."""
        self._play_head()
        self.referee.stop(problem)

    def end(self) -> None:
        """Play any waiting moves."""
        self._play_head()
        if self._half_move and self.referee.is_solved():  # A cut must not make an answer pass.
            self.referee.stop(malformed(self._half_move, "begins a move after the goal is reached"))

    def _play_head(self) -> None:
        if self.roles is not None or not self.head.moves:
            return
        self.roles = self.head.roles()
        self.steps = self.question.new_steps()  # They are taken again, now that roles are known.
        self.referee.name_pegs(self.head.names_for_messages(self.roles))
        for record, piece in zip(self.head.moves, self.head.pieces, strict=True):
            self._play(record, piece, self.roles)

    def _play(self, record: MoveRecord, piece: Piece, roles: Roles) -> None:
        step = roles.step_of(record)
        move = roles.move_of(record)
        if record.may_be_cut:  # If it is wrong, it is taken for half a move.
            is_played = self.steps.accepts(step) and self.referee.play(move)
            if not is_played:
                self.drop_half_move(piece)
            return
        if wrong_step := self.steps.problem_of(step, piece):
            self.referee.stop(wrong_step)  # From now on it accepts any move, and only counts it.
        self.steps.take(step)
        if self.referee.play(move):
            return
        self.refused = record, piece
        problem = self.referee.why_refused(move, piece)
        if record.size and record.disc and move[0] == CONFLICTING_DISC:
            problem = malformed(piece, "names two different discs")
        if record.possible_discs and problem.reason in ("no-such-disc", "not-on-top"):
            what = (
                "has a column that mentions discs, but is neither constant nor the disc that moves"
            )
            problem = malformed(piece, what, "Name the column of the moving disc 'disc'.")
        self.referee.stop(problem)
        self.referee.play(move)  # The stopped board counts it as one of the list's moves.
