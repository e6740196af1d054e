"""The kernel in plain Python: each module specifies its compiled twin of the same name in src/.

It takes checked integers and buffers, and has no defaults, validation or messages.
"""

from .board import Board, key_of_item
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
    "LineCache",
    "Numbering",
    "Search",
    "follow",
    "hints",
    "iterate",
    "key_of_item",
    "legal_moves",
    "list_moves",
    "list_tower",
    "moves_at",
    "places_after",
    "position_text",
    "positions_at",
    "restricted_hints",
    "transfer_places",
    "transfer_progress",
    "write_moves",
    "write_tower",
]
