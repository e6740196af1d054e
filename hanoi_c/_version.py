"""The number of this release."""

__version__ = "5.0.0"
