"""Answers in a format that the caller has named.

`grammar` turns a format into patterns, with the help of `lines` and `template_patterns`. `reader`
follows that grammar through the text, and `fast_paths` lets the kernel play cached lines.
"""
