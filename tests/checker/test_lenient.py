"""Answers as they are really typed."""

import json
import shlex

import pytest
from answers import judged, verdict_of
from hypothesis import given
from hypothesis import strategies as st

from hanoi_c import Format, check, check_text, solve

PAIRS = [
    "{a} {b}",
    "{A} {B}",
    "{a}->{b}",
    "{A} → {B}",
    "{a},{b}",
    "{a};{b}",
    "[{A} {B}]",
    "({a}, {b})",
    "Move from {A} to {B}",
    "{A}-{B}",
    "{a} - {b}",
    '"{a}","{b}"',
    "{a}\t{b}",
    "{A} => {B}",
    "Move the top disk from peg {a} to peg {b}",
    "{A} to {B}",
    '{{"from": "{A}", "to": "{B}"}}',
    "$ {A} \\to {B} $",
    "{a} | {b}",
    "['{A}', '{B}']",
    "{a}\xa0{b}",
    "move({A}, {B})",
]
TRIPLES = [
    "{d},{a},{b}",
    "{d} {A} {B}",
    "{d} : {a} -> {b}",
    "move {d} from {A} to {B}",
    "Move disk {d} from rod {A} to rod {B}",
    "Move disk{d} from Peg{a} to Peg{b}",
    "Movedisk{d}fromPeg{a}toPeg{b}",
    "Disc {d}, moved from Pole ({a}) to ({b})",
    "[{d}, {a}, {b}]",
    "Disk {d}: {A} -> {B}",
    "Move  disc  {d}  from  **{A}**  to  **{B}**",
    '"{d}";"{a}";"{b}"',
    '{{"id": 99, "to_peg": {b}, "disk_id": {d}, "why": "from: 2}}", "from_peg": {a}}}',
    "Move(disc={d}, source={a}, target={b})",
    "disk: {d}, from: {A}, to: {B}",
    "{d}, {a}, {b}",
]
MARKERS = ["", "{n}. ", "{n}) ", "- ", "* ", "Step {n}: ", "  \t", "**Step {n}:** ", "Move {n}: "]
ENDINGS = [
    "",
    ".",
    ",",
    "  ",
    " # from 1 to 2",
    " // [1, 2]",
    "\n",
    "\n,,\n# note",
]
BEFORE = [
    "",
    "```\n",
    "Here is my answer:\n\n",
    "Enter the number of disks: ",
    "\ufeff",
    "<answer>\n",
    "To move 3 disks from A to C, do this...\n",
    "Pegs: 1, 2, 3\nGoal: A -> C\n",
    "Initial state: [[3, 2, 1], [], []]\n",
    "def hanoi(n, source, target, spare):\n",
]
AFTER = [
    "",
    "```",
    "Done in 1,023 moves.",
    "Total: 1,023",
    "Final state: [[], [], [3, 2, 1]]",
    "All disks went from A to C.",
    "</answer>",
    "Peg 3: [3, 2, 1]",
    "Stop.",
]


def spell(template, move, n=0):
    d, a, b = move
    return template.format(d=d, a=a, b=b, A=" ABCD"[a], B=" ABCD"[b], n=n)


@pytest.mark.parametrize("template", PAIRS + TRIPLES)
@pytest.mark.parametrize("marker", MARKERS)
def test_each_spelling(template, marker):
    lines = [spell(marker + template, move, n) for n, move in enumerate(solve(3), 1)]
    assert judged("\n".join(lines), 3) == ("optimal", 7, None)


@given(
    st.data(),
    st.booleans(),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_respelling_never_changes_the_verdict(data, with_discs, newline, case):
    def pick(choices):
        return data.draw(st.sampled_from(choices))

    moves = list(solve(3))[: pick(range(1, 8))]
    moves[pick(range(len(moves)))] = pick([*moves, (1, 2, 2), (4, 1, 2), (1, 1, 4), (2, 3, 1)])
    template = pick(MARKERS) + pick(TRIPLES if with_discs else PAIRS)
    lines = [spell(template + pick(ENDINGS), move, n) for n, move in enumerate(moves, 1)]
    text = pick(BEFORE) + case("\n".join([*lines, "", pick(AFTER)]))
    expected = check([move if with_discs else move[1:] for move in moves], 3)
    found = judged(text.replace("\n", newline), 3)
    if expected or found[0] != "not-a-move":  # A failure among other text may be uncertain.
        assert found[:2] == (expected.reason or expected.status, expected.moves_made)


TWO = [[1, 1, 2], [2, 1, 3], [1, 2, 3]]
OBJECTS = [{"disk": d, "from": a, "to": b, "state": [[2], [1], []]} for d, a, b in TWO]


@pytest.mark.parametrize(
    "text",
    [
        "A->B, A->C, B->C",
        "A->B A->C B->C",
        "1 2, 1 3, 2 3.",
        "1,2; 1,3; 2,3",
        "1,2 1,3 2,3",
        "The moves are A->B, A->C,\nB->C",
        "1. A->B 2. A->C 3. B->C",
        '["A->B", "A->C", "B->C"]',
        "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2],]",
        "moves=[[1,0,1],\n[2,0,\n2],[1,1,2]]]",
        "The answer is [(1, 2), (1, 3), (2, 3)].",
        "<answer>[[1,1,2],[2,1,3],[1,2,3]]</answer>",
        json.dumps(TWO, indent=2),
        json.dumps(OBJECTS, indent=1),
        json.dumps(OBJECTS),
        json.dumps(
            {"source": 1, "target": 3, "start": [[2, 1], [], []], "moves": OBJECTS, "count": 3}
        ),
        json.dumps({"start": [[2, 1], [], []], "result": TWO, "end": [[], [], [2, 1]]}, indent=1),
        repr(list(solve(2))),
        "3\n1 2\n1 3\n2 3",
        '"3",,\n1,2,\n1,3,\n2,3,\n,,',
        "disk_id,from_peg,to_peg\n1,0,1\n2,0,2\n1,1,2",
        "to;disc;from\n2;1;1\n3;2;1\n3;1;2",
        "Step,From,To\n1,A,B\n2,A,C\n3,B,C",
        ",disc,source,target\n0,1,1,2\n1,2,1,3\n2,1,2,3",
        "Title,,\n,,\nsep=,\ndisc,source,target\n1.0,1.0,2.0\n2,1,3 # big\n1,2,3.\n\nTotal,3,",
        "Step Disk From To\n1 1 A B\n2 2 A C\n3 1 B C",
        "| # | Disk | From Peg | To Peg |\n|---|---|---|---|\n"
        "| 1 | 1 | A | B |\n| 2 | 2 | A | C |\n| 3 | 1 | B | C |",
        "Step  From Peg  To Peg\n1 1 2\n2 1 3\n3 2 3",
        "Step,From(peg),To(peg),Time [s]\n1,1,2,9\n2,1,3,9\n3,2,3,9",
        "# step source target\n1 1 2\n2 1 3\n3 2 3",
        "   disc  source  target\n0  1  1  2\n1  2  1  3\n2  1  2  3",
        "| Step | Move |\n| 1 | A → B |\n| 2 | A → C |\n| 3 | B → C |",
        "Tower of Hanoi: A to C\nDisks: [2, 1]\nPeg A holds [2, 1]\nStart: [2,1] []\n1 2\n1 3\n2 3",
        "Tower of Hanoi: [[1, 1, 2], [2, 1, 3], [1, 2, 3]]",
        "1 2\n1 3\n2 3\nPeg C now holds [2, 1].",
        '{"moves": [[1, 2], [1, 3], [2, 3]], "final": {"A": [], "B": [], "C": [2, 1]}}',
        json.dumps([{"step": i} | move for i, move in enumerate(OBJECTS)], indent=2),
        "# to,from\n2,1\n3,1\n3,2",
    ],
)
def test_layouts(text):
    assert judged(text, 2) == ("optimal", 3, None)


@pytest.mark.parametrize(
    "text",
    [
        'note,from,to\n"a, ""b""\n[1, 3]",1,2\n[[2],1,3\n,2,3',
        "Moves: [1, 1,\n 2]\n[2, 1, 3]\n[1, 2, 3]",
        "Enter the number of disks (1 to 9) - Move disk 1 from A to B\n2 A C\n1 B C",
        '[["disk", "from", "to"], [1, 1, 2], [2, 1, 3], [1, 2, 3]]',
    ],
)
def test_a_right_answer_that_cannot_be_read_is_not_called_wrong(text):
    assert verdict_of(text, 2).status == "malformed"


@pytest.mark.parametrize(
    ("text", "discs", "expected"),
    [
        ("Move disk 1 from Peg 1 to Peg 3.", 1, ("optimal", 1, None)),
        ("Move disk1 from Peg1 to Peg3", 1, ("optimal", 1, None)),
        ("1 2\n2 3", 1, ("solved", 2, None)),
        ("1 3\n1 2", 1, ("empty-peg", 1, 2)),
        ("1 2", 1, ("unfinished", 1, None)),
        ("1 1", 1, ("same-peg", 0, 1)),
        ("1 A C\n2 A B\n3 C B\n1 A C", 3, ("not-on-top", 2, 3)),
        ("A D", 1, ("not-a-move", 0, 1)),
        ("A B\nB C\nC D", 1, ("no-such-peg", 2, 3)),
        ("3 0", 1, ("no-such-peg", 0, 1)),
        ("1 2\n...\n2 3", 1, ("not-a-move", 1, 2)),
        ("1 2\n. . .\n2 3", 1, ("not-a-move", 1, 2)),
        ("1 2\n\nrepeat the above\n2 3", 1, ("not-a-move", 0, 4)),
        (
            "1: Move disk 1 from A to B\n2: Move disk 1 from B to C and done",
            1,
            ("not-a-move", 1, 2),
        ),
        ("[[1,1,2], ..., [1,2,3]]", 1, ("not-a-move", 1, 1)),
        ("A->B, ..., B->C", 1, ("no-moves", 0, 1)),
        ("1 1 2\n2 3\n1 2 3", 1, ("not-a-move", 2, 1)),
        ("[1,1,2] (Move disk 1 from 1 to 2)\n[1,2,3]", 1, ("solved", 2, None)),
        ("text\n…\n1 3", 1, ("not-a-move", 0, 2)),
        ("moves = [..., [1,1,3]]", 1, ("not-a-move", 0, 1)),
        ("moves = [[1,1,2,2], [1,1,3]]", 1, ("not-a-move", 0, 1)),
        ("1,2,2,3\n1,3", 1, ("not-a-move", 0, 1)),
        ("-1 3\n1 3", 1, ("not-a-move", 0, 1)),
        ("disc\tsource\ttarget\n#DIV/0!\t1\t2\n1\t1\t3", 1, ("not-a-move", 0, 2)),
        ('{"note": "a\\u0000", "moves": [[1, 3]]}', 1, ("optimal", 1, None)),
        ("disc,source,target\n#DIV/0!,1,2\n1,1,3", 1, ("not-a-move", 0, 2)),
        (
            '{"disc": null, "from": 1, "to": 2}\n{"disc": 1, "from": 1, "to": 3}',
            1,
            ("not-a-move", 0, 1),
        ),
        ('[[1, 1, "x"], [1, 1, 3]]', 1, ("not-a-move", 0, 1)),
        ('[["A", "?"], ["A", "C"]]', 1, ("not-a-move", 0, 1)),
        ("[[NaN, 1, 2], [1, 1, 3]]", 1, ("not-a-move", 0, 1)),
        ("disc,target\n1,3", 1, ("no-moves", 0, 2)),
        ("disc,source,target\n1E+00,1.00E+00,3.00E+00", 1, ("optimal", 1, None)),
        ("disc,source,target\n1,1,2\n1,2", 1, ("unfinished", 1, None)),
        ("[[1,1,2],[1,2,3", 1, ("unfinished", 1, None)),
        (
            "Move disk 1 from Peg A to Peg B\nMove disk 1 from Peg B to P",
            1,
            ("unfinished", 1, None),
        ),
        ('{"from": 1, "to": 2}\n{"from": 2, "to": 3', 1, ("unfinished", 1, None)),
        ("1.04858e+06\n1 2", 20, ("wrong-count", 1, 1)),
        ("1,048,575\n1 2", 20, ("not-a-move", 0, 1)),
        ("\n2\n1 3", 1, ("wrong-count", 1, 2)),
        ("7\n1 3", 3, ("wrong-count", 1, 1)),
        ("2\n1 1", 1, ("same-peg", 0, 2)),
        ("", 1, ("no-moves", 0, None)),
        ("7\n...\n1.5e3\nMove disk 1 to C", 3, ("no-moves", 0, 2)),
        ("nothing to do", 0, ("optimal", 0, None)),
        ("1\n", 0, ("wrong-count", 0, 1)),
    ],
)
def test_verdicts(text, discs, expected):
    assert judged(text, discs) == expected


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


@pytest.mark.parametrize(
    ("text", "discs", "words"),
    [
        ("A B", 1, "the tower is on peg B, but it must end on peg C"),
        (
            "0 1\n0 1",
            2,
            "Move 2 on line 2, '0 1', is illegal: disc 2 would lie on the smaller disc 1, on peg 1",
        ),
        ("2 1 3", 2, "the top of peg 1 is disc 1, and disc 2 is lower down"),
        (
            "Hello\n1 3\nBye",
            1,
            "before the first move (from line 1) and after the last move (from line 3) was ignored",
        ),
        ("1. A->B\nGood.\n2. B->C", 1, "Text among the moves (from line 2) was ignored"),
        ("1 2\nERROR\n2 3", 1, "Line 2 is between two moves, but is not a move: 'ERROR'."),
        ("1 2\n\x1b[2J\n2 3", 1, r"'\x1b[2J'"),
    ],
)
def test_messages(text, discs, words):
    assert words in str(check_text(text, discs))


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("1: A -> B\n2: A -> C\n3: B -> C", solve(2)),
        ("1\t1\t2\n2\t1\t3\n3\t2\t3", solve(2)),
        ("1: Move from a to b\n2: Move from a to c\n3: Move from b to c", solve(2)),
        ("1: 1 -> 2\n2: 1 -> 3\n3: 1 -> 4\n4: 3 -> 4\n5: 2 -> 4", solve(3, pegs=4)),
    ],
)
def test_a_number_that_counts_the_moves_is_no_disc(text, puzzle):
    assert judged(text, puzzle) == ("optimal", puzzle.length, None)


def test_the_option_that_a_message_names_works(shell):
    message = shell("hanoi-c check 1 --from 2", b"[1, 1, 2]").stdout.decode()
    option = shlex.join(shlex.split(message[message.index(" --l") :].split(" (in Python")[0]))
    assert shell(f"hanoi-c check 1 --from 1 {option}", b"[1, 1, 2]").returncode == 0


def test_many_moves_held_back_by_an_open_brace():
    verdict = check_text("{ hm\n" + "1 2\n2 1\n" * 5000 + "1 1", 1)
    assert (verdict.reason, verdict.moves_made, verdict.line) == ("same-peg", 10_000, 10_002)


@pytest.mark.parametrize(
    ("text", "discs"),
    [
        ("<answer>A->C, CA</answer>", 1),
        ("A->C, CB", 1),
        ("A->B, BA\nA->C\nB->C", 2),
        ("-1,1,2\n-2,1,3\n-1,2,3", 2),
        ('{"from": "A", "to": "B", "move": "A -> C"}', 1),
    ],
)
def test_no_part_of_a_line_that_changes_the_moves_is_dropped(text, discs):
    assert check_text(text, discs).status == "malformed"


@pytest.mark.parametrize("caption", ["Finally:", "First:", "Then:", "- Next:"])
def test_a_caption_of_one_word_spoils_nothing(caption):
    assert check_text(f"{caption}\nA->B\nA->C\nB->C", 2).status == "optimal"


@pytest.mark.parametrize("step", ["Move", "Move #", "Step"])
@pytest.mark.parametrize("move", ["From → To", "Direction"])
def test_a_column_of_arrows(step, move):
    table = f"| {step} | Disk | {move} |\n|-|-|-|\n| 1 | 1 | A → B |\n| 2 | 2 | A → C |\n"
    assert check_text(table + "| 3 | 1 | B → C |", 2).status == "optimal"
    assert check_text(table + "| 3 | 2 | B → C |", 2).reason == "not-on-top"


@pytest.mark.parametrize("wrong", [1, 2, 99])
@pytest.mark.parametrize("at", range(4, 16))
def test_a_wrong_step_is_malformed_wherever_it_comes(at, wrong):
    steps = [wrong if step == at else step for step in range(1, 16)]
    lines = [spell("{n} {A} {B}", move, step) for step, move in zip(steps, solve(4), strict=True)]
    assert judged("\n".join(lines), 4) == ("not-a-move", at - 1, at)
