"""Stage 1: from a string or a file to the text that is judged.

A file is read in chunks (`files`), decompressed (`unpacking`) and decoded (`decoding`). Reasoning
is dropped (`tags`). Later stages read the result through a `Buffer`, which hides where one chunk
ends and the next begins.
"""
