"""A stream into an open file or a path."""
