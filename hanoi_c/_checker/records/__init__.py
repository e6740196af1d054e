"""Stage 2: cuts text into records, and says what each one is (rules 3 and 4).

`record_stream` runs the stage: `cutter` finds where the next piece of text ends, and `classify`
turns that piece into one of the records in `kinds`. These modules each recognise one thing for
`classify`: `moves`, `cells`, `headers`, `wording`, `positions` and `prose`. `outlines` and
`imitation` compare a line with a list's moves.
"""
