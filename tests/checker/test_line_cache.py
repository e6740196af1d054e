"""The kernel's cache of lines changes no verdict."""

import re

import oracle
import pytest
from answers import OPENINGS, REMARKS, WORDINGS, judged, verdict_of
from hypothesis import given, settings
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


MANY_DISCS = solve(130, pegs=40)


@settings(max_examples=40)
@given(
    st.sampled_from(["{disc},{source},{target}\n", "{step}. Disk {disc:03}: {source}>{target}\n"])
    | st.sampled_from(["{source} -> {target} (disk {disc})\n", "korean"]),
    st.booleans(),
    st.integers(90, len(MANY_DISCS) - 1),
    st.integers(0, 131),
)
def test_each_large_disc_is_checked_although_its_line_is_cached(line, is_strict, at, disc):
    format = line if line == "korean" else Format(line)
    text = MANY_DISCS.text(format)
    assert check_text(text, MANY_DISCS, format if is_strict else None).status == "optimal"
    lines = text.splitlines(keepends=True)
    row = at - len(MANY_DISCS)
    before = "원반 " if line == "korean" else "isk " if "isk" in line else "^"
    digits = f"{disc:03}" if ":03" in line else str(disc)
    lines[row] = re.sub(f"(?<={before})[0-9]+", digits, lines[row], count=1)
    verdict = verdict_of("".join(lines), MANY_DISCS, format=format if is_strict else None)
    assert verdict.moves_made == (len(MANY_DISCS) if disc == MANY_DISCS[at].disc else at)
