class Forgetful:
    """A kernel's memory that never learns, so that Python reads every record."""

    blanked = staticmethod(lambda record, step: record)

    def learn(self, *args):
        pass

    def replay(self, board, context, data, at, *args):
        return at, 0, 0
