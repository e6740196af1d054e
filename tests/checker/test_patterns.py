"""Before 3.11.5, CPython lost its place when a turn of `(?:ab)*+` failed. `(?>ab)*+` is safe."""

import importlib
import pkgutil
import re
from re import _constants, _parser

from hanoi_c import _checker
from hanoi_c._checker.records import classify, outlines
from hanoi_c._checker.records.lexicon import Lexicon
from hanoi_c._checker.records.patterns import LazyPattern
from hanoi_c._checker.records.spellings import SPELLINGS

SAFE = {"ANY", "ATOMIC_GROUP", "IN", "LITERAL", "NOT_LITERAL"}


def possessive_bodies(node):
    if isinstance(node, tuple) and node and node[0] is _constants.POSSESSIVE_REPEAT:
        yield node[1][2]
    if isinstance(node, tuple | list | _parser.SubPattern):
        for child in node:
            yield from possessive_bodies(child)


def patterns():
    """Yield each pattern of the checker with its name, the spellings too."""
    for module in pkgutil.walk_packages(_checker.__path__, "hanoi_c._checker."):
        for name, value in vars(importlib.import_module(module.name)).items():
            for each in value if isinstance(value, tuple) else [value]:
                if isinstance(each, re.Pattern | LazyPattern):
                    yield f"{module.name}.{name}", each
    lexicon = Lexicon(("source", "spare", "target"), 3)
    yield from [*lexicon.spellings, ("value", lexicon.value)]
    for source in outlines.VALUE, *classify._SEPARATORS, "<lead_in> <marker>":
        yield source, lexicon.compiled(source)


def test_a_group_that_repeats_possessively_is_atomic():
    bodies = [
        (name, body)
        for name, pattern in patterns()
        for body in possessive_bodies(_parser.parse(pattern.pattern, pattern.flags))
    ]
    assert {name for name, _ in bodies} > SPELLINGS.keys()
    assert not {name for name, body in bodies if len(body) > 1 or body[0][0].name not in SAFE}
