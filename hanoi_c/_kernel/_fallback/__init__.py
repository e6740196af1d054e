"""The kernel in plain Python: each module specifies its compiled twin of the same name in src/.

It takes checked integers and buffers, and has no defaults, validation or messages.
"""

from .board import Board
from .columns import Column, end_of_run, play_columns
from .frame_stewart import list_tower, write_tower
from .hints import hints
from .htower import iterate, list_moves, write_moves
from .line_cache import LineCache
from .lookups import follow, moves_at, positions_at
from .numbering import Numbering
from .positions import legal_moves, places_after, position_text
from .restricted_hints import restricted_hints
from .search import Search
from .transfers import transfer_places, transfer_progress

__all__ = [
    "Board",
    "Column",
    "LineCache",
    "Numbering",
    "Search",
    "end_of_run",
    "follow",
    "hints",
    "iterate",
    "legal_moves",
    "list_moves",
    "list_tower",
    "moves_at",
    "places_after",
    "play_columns",
    "position_text",
    "positions_at",
    "restricted_hints",
    "transfer_places",
    "transfer_progress",
    "write_moves",
    "write_tower",
]
