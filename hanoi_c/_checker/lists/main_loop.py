"""The loop that judges a text in no named format."""

from .. import limits
from ..records.kinds import MoveRecord, Piece
from ..records.record_stream import RecordStream
from ..replay.roles import Question
from ..source.buffer import Buffer
from ..source.tags import Section
from ..verdict import Verdict
from .cut_off import take_cut_end
from .fast_paths import LineCachePlayer, plain_solution
from .grouping import Grouping


def judge_text(question: Question, buffer: Buffer, section: Section) -> Verdict:
    """Read a text, and judge the list that is its answer."""
    verdict = plain_solution(question, buffer)
    if verdict is not None:
        return verdict
    stream = RecordStream(buffer, question.lexicon)
    grouping = Grouping(question, section)
    cache_player = LineCachePlayer(stream)
    # Reading goes on after a problem, since a later list may replace the one that has it.
    give_up_at = limits.MOST_WASTED_BYTES
    for record, piece in stream:
        if _may_be_cut_off(piece, stream) and take_cut_end(record, piece, stream, grouping):
            break
        if isinstance(record, MoveRecord):
            listing = grouping.take_move(record, piece, buffer.last_line)
            cache_player.play_after(record, piece, listing, give_up_at)
            if listing.problem is None:
                give_up_at = buffer.position + limits.MOST_WASTED_BYTES
        else:
            grouping.take_other(record, piece)
            cache_player.note_other(piece)
        if buffer.position > give_up_at:
            if grouping.listing and grouping.listing.problem:
                break
            raise limits.too_long_without_a_move()
    return grouping.verdict()


def _may_be_cut_off(piece: Piece, stream: RecordStream) -> bool:
    """Fast path: most pieces are whole lines. Of those, only "{" can begin a longer move."""
    if stream.is_self_contained:
        return piece.text.endswith(b"{\n")
    return not piece.text.isspace()
