class EmptyLineCache:
    """A `LineCache` that keeps nothing, so that Python reads every record."""

    blanked = staticmethod(lambda record, step: record)

    def add(self, *args):
        pass

    def play(self, board, context, data, at, *args):
        return at, 0, 0
