"""Helpers for the checker's tests."""

import pytest
from forgetful import Forgetful

from hanoi_c import check_text
from hanoi_c._checker.replay import recall
from hanoi_c._checker.source import files


def verdict_of(text, puzzle, **options):
    """Return a verdict, once it is seen to depend on neither the past nor where reads end."""
    verdict = check_text(text, puzzle, **options)
    for size in 1, 7:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(files, "CHUNK", size)
            if size == 7:
                patch.setattr(recall, "_records", lambda kernel: Forgetful())
            assert check_text(text, puzzle, **options).as_dict() == verdict.as_dict()
    return verdict


def judged(text, puzzle, **options):
    """Return the main fields of `verdict_of`."""
    verdict = verdict_of(text, puzzle, **options)
    return verdict.reason or verdict.status, verdict.moves_made, verdict.line
