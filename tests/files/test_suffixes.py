"""What a path's name asks for."""

import oracle
import pytest

from hanoi_c import solve


@pytest.mark.parametrize(
    ("path", "name"),
    [("a.csv", "csv"), ("a.JSON", "json"), ("a.jsonl", "jsonl"), ("a.csv.txt", "htower")],
)
def test_the_suffix_chooses_the_format(path, name, folder):
    solve(3).write(path)
    assert (folder / path).read_text() == oracle.text(name, oracle.moves(3), 3)
