"""Stage 3: groups the records into lists, and chooses the one that is judged (rules 5 to 10).

`main_loop` runs the stage. `grouping` builds each `Listing`. It collects what comes between two
moves in a `Gap`, and asks `boundaries` what that means. `choice` picks the answer among the lists.
`cut_off` deals with a text that stops in the middle of a move.
"""
