"""An answer into a verdict."""
