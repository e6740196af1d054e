"""Groups the records of a text into lists, and chooses the one that is the answer."""
