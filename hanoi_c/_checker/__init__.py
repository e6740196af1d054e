"""The checker: source → records → shapes → lists → replay → verdict. See docs/design.md."""
