"""A solution as a tree of tower transfers, and walks over it."""
