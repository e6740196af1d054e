"""A plan and a format into a stream."""
