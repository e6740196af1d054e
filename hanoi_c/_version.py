"""The number of this release."""

__version__ = "6.0.0"
