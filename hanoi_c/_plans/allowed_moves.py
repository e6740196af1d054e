"""The names that the command imports from here. They are defined in rules.py."""

from ..rules import NAMED_MOVES as NAMED
from ..rules import require_connected

__all__ = ["NAMED", "require_connected"]
