"""Fast path: the kernel plays the lines that it has seen (see `replay.line_cache`)."""

from ..replay import line_cache
from ..replay.referee import Referee
from ..source.buffer import Buffer
from .grammar import Grammar, NextMove
from .template_patterns import is_finished


def play_cached(
    grammar: Grammar, last: NextMove, text: str, referee: Referee, buffer: Buffer
) -> int:
    """Cache the `last` move, with which `text` starts. Return how many cached moves follow it."""
    move_text = last.separator + last.line.text
    if not grammar.lines.are_cacheable or is_finished(text, len(move_text)):
        return 0
    key_text = _key_text(move_text, text)
    if key_text is None:
        return 0

    def read(other_text: bytes) -> line_cache.Meaning | None:
        other = grammar.next_move(other_text.decode(), is_first=False)
        return None if other is None else (other.line.step, other.line.move)

    step = last.line.step
    size = len(move_text.encode())
    if grammar.lines.follow_one_template:
        line_cache.add_pattern(grammar.context, key_text, size, (step, last.line.move), read)
    else:  # The rest of the line may depend on the disc. Such formats have no steps.
        line_cache.add(grammar.context, key_text, size, last.line.move)
    next_step = None if step is None else step + 1
    return line_cache.play(grammar.context, referee.board, buffer, key_text[-1], next_step)


def _key_text(move_text: str, text: str) -> bytes | None:
    """Return a move's text with enough of the following text to show that it has ended, or None.

    Otherwise "1>2" would be taken for the start of "1>23".
    """
    if move_text.endswith("\n"):
        return move_text.encode()
    following = text[len(move_text)]
    if following.isalnum() and move_text[-1].isalnum():
        return None  # In "1>23", the 3 may belong to this move or to the next.
    if following.isalnum() and not following.isascii():
        return None  # The key's last byte must be a whole character.
    return (move_text + following).encode()
