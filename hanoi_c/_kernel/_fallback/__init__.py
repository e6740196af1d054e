"""The kernel in plain Python: each module specifies its compiled twin of the same name in src/.

It takes checked integers and buffers, and has no defaults, validation or messages.
"""

from .board import Board
from .htower import iterate, list_moves, write_moves
from .numbering import Numbering
from .records import Records

__all__ = ["Board", "Numbering", "Records", "iterate", "list_moves", "write_moves"]
