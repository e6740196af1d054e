"""Stage 4: plays one list of moves, and gives its verdict. Every kind of answer ends here.

A `Player` takes records. It has `Steps` check their step numbers, and turns them into numbers by
the list's `Roles`. It hands those to a `Referee`, which has the board and gives the verdict.
`certainty` decides whether a failure is reported. `line_cache` is a fast path.
"""
