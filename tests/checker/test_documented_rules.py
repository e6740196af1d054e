"""Every example in docs/checker-rules.md gets the verdict that is shown beside it."""

import re
from pathlib import Path

import pytest
from answers import verdict_of

from hanoi_c import check_text, solve

PAGE = Path(__file__).parents[2] / "docs" / "checker-rules.md"
ROW = re.compile(r"\|.*\| (?P<examples>`.*`) \| `(?P<status>\w+)`(?: \((?P<puzzle>.*)\))? \|")
SYMBOLS = str.maketrans("⏎␚", "\n\x1a")
PUZZLES = {
    None: solve(1),
    "12 pegs": solve(1, pegs=12),
    "0 discs": solve(0),
    "3 discs": solve(3),
    "from peg 2 to peg 1": solve(1, 2, 1),
    "from peg 2 to peg 3": solve(1, 2, 3),
}


def examples():
    for line in PAGE.read_text(encoding="utf-8").splitlines():
        if line.startswith("| ") and not line.endswith("| verdict |"):
            row = ROW.fullmatch(line)
            for example in row["examples"].split(" · "):
                yield example.strip("`").translate(SYMBOLS), row["puzzle"], row["status"]


@pytest.mark.parametrize(("text", "puzzle", "status"), list(examples()))
def test_an_example_gets_the_verdict_beside_it(text, puzzle, status):
    if puzzle and puzzle.startswith("labels "):
        verdict = verdict_of(text, 1, labels=puzzle.removeprefix("labels "))
    else:
        verdict = verdict_of(text, PUZZLES[puzzle])
    assert verdict.status == status, verdict.message


@pytest.mark.parametrize("tag", ["think", "thinking", "reasoning", "scratchpad", "seed:think"])
def test_each_kind_of_reasoning_is_dropped(tag):
    assert check_text(f"<{tag}>A -> B</{tag}>A -> C", 1).status == "optimal"


def test_a_move_may_have_4096_characters():
    def status(form, size):
        return check_text(form % ("x" * (size - len(form) + 2)), 1).status

    assert [status("A → C (%s)", size) for size in (4096, 4097)] == ["optimal", "malformed"]
    assert status('{"from": "A", "to": "C", "why": "%s"}', 5000) == "optimal"


@pytest.mark.parametrize(("moves", "status"), [(63, "unfinished"), (64, "malformed")])
def test_peg_0_counts_only_in_the_first_64_moves(moves, status):
    lines = ["1 2", "2 1"] * 32
    last = f"{lines[moves - 1][-1]} 0"
    verdict = check_text("\n".join(["Final answer:", *lines[:moves], last]), solve(1, 2, 3))
    assert verdict.status == status
