"""Reduces a record to its shape: its kind, its wording and its values."""
