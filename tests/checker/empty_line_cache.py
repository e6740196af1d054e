class EmptyLineCache:
    """A `LineCache` that keeps nothing, so that Python reads every record."""

    blanked = staticmethod(lambda record, step: record)
    with_any_disc = staticmethod(lambda record: record)

    def add(self, *args):
        pass

    def play(self, board, context, data, at, *args):
        return at, 0, 0
