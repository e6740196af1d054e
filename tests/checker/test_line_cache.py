"""The kernel's cache of lines changes no verdict."""

import oracle
import pytest
from answers import OPENINGS, REMARKS, WORDINGS, judged, verdict_of
from hypothesis import given
from hypothesis import strategies as st
from spellings import Layout

from hanoi_c import Format, check_text, solve
from hanoi_c._checker.records import record_stream as stream


@pytest.mark.parametrize(
    "line",
    [
        "{step}. Move disk {disc} from {source} to {target}\n",
        "{step:06},{disc},{source},{target}\n",
    ],
)
def test_a_large_number_is_not_forgotten_where_it_matters(line):
    lines = solve(11).text(Format(line, "step,disc,from,to\n" * ("," in line))).splitlines()
    assert check_text("\n".join(lines), 11)
    lines[-1] = line.format(step=2047, disc=2047, source=1, target=3)
    verdict = check_text("\n".join(lines), 11)
    assert (verdict.reason, verdict.line) == ("no-such-disc", len(lines))
    assert "no disc 2,047" in str(verdict)


@given(st.randoms(use_true_random=True), st.sampled_from(WORDINGS), st.sampled_from(WORDINGS))
def test_neither_the_past_nor_the_reads_change_a_verdict(chance, one, other):
    lines = [
        line
        for wording in (one, other)
        for line in Layout(wording + "\n").spelled(oracle.moves(4), "ABC")
    ]
    check_text("".join(lines), 4)
    for _ in range(chance.randrange(4)):
        new = chance.choice([*lines, *OPENINGS, *REMARKS, "...\n", "<answer>", "</answer>"])
        lines[chance.randrange(len(lines))] = new
    assert verdict_of("".join(lines[: chance.choice([15, 30])]), 4).message


def test_a_remark_spoils_a_list_however_well_its_moves_are_known():
    text = solve(9).text(Format("{source} {target}\n\n"))
    assert judged(text, 9) == ("optimal", 511, None)
    assert judged(text[:1999] + "Good.\n" + text[2000:], 9) == ("not-a-move", 400, 800)


@pytest.mark.parametrize("numbered", [False, True])
@pytest.mark.parametrize("name", ["csv", "tsv"])
def test_the_rows_after_a_bad_one_are_not_parsed_one_by_one(name, numbered, monkeypatch):
    lines = solve(12).text(name, numbered=numbered).splitlines(keepends=True)
    parsed, records_in = [], stream.records_in
    monkeypatch.setattr(stream, "records_in", lambda *args: parsed.append(1) or records_in(*args))
    verdict = check_text("".join([*lines[:100], "Killed\n", *lines[100:]]), 12)
    assert (verdict.status, verdict.line, verdict.lines) == ("malformed", 101, (2, 4097))
    assert len(parsed) < 1000
