"""Answers in a format that the caller has named."""
