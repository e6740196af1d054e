"""Plays an answer that has one Python object for each move."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..records.kinds import MoveRecord, Piece, Text
from ..records.wording import Wording, wording_of
from ..replay.certainty import Surroundings, doubt
from ..replay.player import Player
from ..replay.problems import Problem, malformed, quoted
from ..replay.roles import Question
from ..verdict import Verdict
from .conversion import is_start_row
from .fast_paths import ItemCache, parsed

_ADVICE = "A move is (disc, source, target), (source, target), a dict or a string."


class ItemPlayer:
    """One list of moves, whose items come in one or more calls of `play`."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.player = Player(question)
        self._wording: Wording | None = None  # that the items share, if they are strings
        self._has_start_row = False

    @property
    def has_problem(self) -> bool:
        """Whether the verdict is decided, so that further items would change nothing."""
        return self.player.referee.problem is not None

    def play(self, batch: Iterable[Any]) -> None:
        """Play items as far as the first problem."""
        if self.has_problem:
            return
        items = iter(batch)
        if not self.player.move_count:  # The first batch
            first_items = list(islice(items, self.question.longest_head()))
            if first_items and not self._has_start_row and is_start_row(first_items[0]):
                self._has_start_row = True
                del first_items[0]
            self._look_at(first_items)
            items = chain(first_items, items)
        for item in items:
            self._play_item(item)
            if self.has_problem:
                return
            if self.player.roles is not None and not self.player.steps.are_used:
                self._play_with_cache(items, ItemCache(self.player.roles, self._wording))
                return

    def refuse_columns(self, names: list[object]) -> None:
        """Stop at a table whose columns do not make a move."""
        shown = quoted(", ".join(map(str, names)).encode(errors="replace"))
        advice = "Name one of them source, one target, and at most one disc."
        self.player.stop(Problem(f"The columns {shown} do not describe a move. {advice}"))

    def verdict(self) -> Verdict:
        """End the list, and judge it."""
        self.player.end()
        if problem := doubt(self.player, Surroundings()):
            self.player.referee.overrule(problem)
        return self.player.referee.verdict()

    def _look_at(self, first_items: list[Any]) -> None:
        if not first_items:
            return
        records = (parsed(item, self.question.lexicon).record for item in first_items)
        first = next(records)
        if isinstance(first, Text) and first.fragments:
            self._wording = wording_of(first, records, self.question.lexicon)

    def _play_with_cache(self, items: Iterator[Any], cache: ItemCache) -> None:
        """Fast path: a list without step numbers has few distinct items."""
        for item in cache.play_or_yield(self.player.referee.board, items):
            record = self._play_item(item)
            if record is None or self.has_problem:
                return
            cache.add(item, record)

    def _play_item(self, item: Any) -> MoveRecord | None:
        record, text = parsed(item, self.question.lexicon)
        if self._wording and isinstance(record, Text):
            record = self._wording.read(record)
        earlier_items = self.player.move_count + (1 if self._has_start_row else 0)
        piece = Piece(text, line=earlier_items + 1, is_item=True)
        if not isinstance(record, MoveRecord):
            self.player.stop(malformed(piece, "is not a move", _ADVICE))
            return None
        self.player.take(record, piece)
        return record
