"""The checker, which judges other people's answers.

`checking` has the public functions. `binary_files` decompresses a file, and `dispatch` picks the
reader for each kind of answer. `free_text` takes text in no named format through these stages:

    source/     a string or a file  ->  the text that counts, in a `Buffer`
    records/    text                ->  a record for each line or item: a move, a header, text, ...
    lists/      records             ->  lists of moves, of which one is chosen
    replay/     a list of moves     ->  a `Verdict`

`strict/` reads a named format, and `objects/` Python objects and arrays. Both end in `replay/`
too. The numbered rules that docstrings refer to are in docs/checker-rules.md.

Whatever is called a fast path, such as `comparison`, changes no verdict. You can skip it.
"""
