"""The progress bar."""

import pytest
import tqdm

from hanoi_c import solve
from hanoi_c._files import progress


def test_the_progress_bar_comes_only_when_due(folder, capsys, monkeypatch):
    solve(18).write("a", progress=True)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "DELAY", 0)
    solve(18).write("b", progress=True)
    assert "B/s" in capsys.readouterr().err
    assert (folder / "a").read_bytes() == (folder / "b").read_bytes()


@pytest.mark.parametrize("name", ["a.txt", "a.gz", "a.zst"])
def test_progress_counts_the_bytes_before_compression(name, folder, monkeypatch):
    bars = []

    class Bar(tqdm.tqdm):
        def __exit__(self, *error):
            bars.append((self.n, self.total))
            super().__exit__(*error)

    monkeypatch.setattr(tqdm, "tqdm", Bar)
    monkeypatch.setattr(progress, "DELAY", 0)
    size = solve(20).write(name, "pairs", progress=True)
    assert size == 4 * (2**20 - 1)
    assert bars == [(size, size)]
