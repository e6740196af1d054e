"""Python code cannot crash the kernel. `make fuzz` makes the same calls under a sanitizer."""

import random

import pytest
from meddling import CALLS, Number

from hanoi_c import solve


@pytest.mark.parametrize("call", CALLS)
def test_arguments_that_misbehave_do_no_harm(call):
    for seed in range(40):
        call(random.Random(seed))


@pytest.mark.parametrize("method", ["take", "positions"])
def test_indexes_that_shrink_leave_no_row_unfilled(method):
    indexes = [1] * 70_000  # This is more than one batch.
    indexes[0] = Number(1, indexes.pop)
    with pytest.raises(RuntimeError, match="changed size while they were being read"):
        getattr(solve(3), method)(indexes)
