"""Cuts the text into records: lines, tags, and the items of a list in brackets."""
