"""Gives a list's values their roles, and plays its moves on a board of its own."""
