"""Answers and helpers that several of the checker's tests share."""

import oracle
import pytest
from empty_line_cache import EmptyLineCache
from hypothesis import strategies as st
from spellings import Layout

from hanoi_c import check_text
from hanoi_c._checker.replay import line_cache
from hanoi_c._checker.source import files


def verdict_of(text, puzzle, **options):
    """Return a verdict, once it is seen to depend on neither the past nor where reads end."""
    verdict = check_text(text, puzzle, **options)
    for size in 1, 7:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(files, "CHUNK", size)
            if size == 7:
                patch.setattr(line_cache, "_cache_of", lambda kernel: EmptyLineCache())
            assert check_text(text, puzzle, **options).as_dict() == verdict.as_dict()
    return verdict


def judged(text, puzzle, **options):
    """Return the main fields of `verdict_of`."""
    verdict = verdict_of(text, puzzle, **options)
    return verdict.reason or verdict.status, verdict.moves_made, verdict.line


WORDS = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"

ARROWS = "A->B\nA->C\nB->C\n"

WORDINGS = [
    "Move disk {d} from rod {a} to rod {b}",
    "{n}. **Move Disk {d}** from **Peg {a}** to **Peg {b}**.",
    "{a} -> {b} (disk {d})",
    "{b} <- {a}",
    "[{d}, {a}, {b}]",
    "| {n} | {d} | {a} → {b} |",
    "Step {n}: {a} to {b}",
    '{{"n": {n}, "to": "{b}", "from": "{a}", "disc": {d}}}',
    "Move the {d}th disk from {a} to {b}",
    "Pick up disk {d} from {a} and put it on {b}",
    "Stack {b} receives disc {d} from stack {a}",
    "INFO:root:Move disk {d} from {a} to {b}",
    "src={a} dst={b}",
    "<move disk='{d}' from='{a}' to='{b}'/>",
    "Déplacer le disque {d} de la tour {a} vers la tour {b}",
    "Paso {n}: mueve el disco {d} de {a} a {b}",
    "Disco {d}: {b} <- {a}",
    "第{n}步: 将{d}号盘从{a}移动到{b}",
    "{d}번 원반을 {a}에서 {b}로 이동",
    "Przenieś krążek {d} z {a} na {b}",
    "انقل القرص {d} من {a} إلى {b}",
]

REMARKS = ["", "", "", "\n", "# from A to B\n", "A: [4, 3]\n", "[[4, 3], [], [2, 1]]\n"]

OPENINGS = [
    "",
    "Here is the plan.\n\n",
    "<think>\n1. A -> C\n2. A -> B\n</think>\n",
    "We need 2^4 - 1 = 15 moves to take all disks from A to C.\n\n```\n",
    "A first try:\nmoves = [[1, 0, 2]]\nThat is wrong.\n\nFinal answer:\n",
]


def summary(verdict):
    return verdict.status, verdict.reason, verdict.moves_made


RIGHT = oracle.moves(3)

ANSWERS = st.sampled_from([RIGHT, RIGHT[:4], [*RIGHT[:5], RIGHT[4]]])


def outcome_of(moves):
    reason, made, stacks = oracle.replay([[3, 2, 1], [], []], moves)
    return reason or ("optimal" if stacks == [[], [], [3, 2, 1]] else "unfinished"), made


TABLES = st.sampled_from(
    [
        Layout("| {n} | {d} | {a} | {b} |", before="| Step | Disk | From | To |\n|-|-|-|-|\n"),
        Layout("| {n} | {a} → {b} | x |", before="| Step | Move | Position |\n"),
        Layout("{n},{d},{a},{b}", before="step,disc,from,to\n"),
        Layout("{n},{a},{b}", before="Move #,From,To\n"),
        Layout("{n}\t{b}\t{a}", before="step\tto\tfrom\n"),
    ]
)
