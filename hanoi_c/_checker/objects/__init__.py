"""Answers that are no text: Python objects, arrays, data frames and their files."""
