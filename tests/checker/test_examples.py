"""Whole answers of many kinds, each with the verdicts that are right for it."""

import json
from pathlib import Path

import pytest
from answers import ARROWS, WORDS, judged, verdict_of

from hanoi_c import shortest, solve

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
def test_a_right_answer_passes_in_any_layout(text):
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


DATA = Path(__file__).parent.parent / "data"


CASES = [
    json.loads(line)
    for name in ("answers.jsonl", "edges.jsonl", "doubts.jsonl")
    for line in (DATA / name).read_text("utf-8").split("\n")
    if line
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_stored_answer_gets_a_right_verdict(case):
    if "start" in case:
        puzzle = shortest(case["start"], case["goal"])
    else:
        options = {"pegs": case.get("pegs", 3), "allowed": case.get("allowed")}
        puzzle = solve(case["discs"], case.get("source", 1), **options)
    assert verdict_of(case["text"], puzzle, labels=case.get("labels")).status in case["right"]


LIST = "moves = [[1,0,1],[2,0,2],[1,1,2]]"


@pytest.mark.parametrize(
    "text",
    [
        WORDS + "\nFinal answer: 3 moves",
        WORDS + "\nThe answer is **3**.",
        WORDS + "3\n",
        WORDS + "\nSo it takes 2^2 - 1 = 3 moves\n\\[\n4 - 1\n\\]\nMinimum moves = 3 - 1",
        WORDS + "\nFor 1 disk: 1 move\nFor 2 disks: 3 moves\nFor 3 disks: 7 moves\n",
        WORDS + "\nT(1) = 1\nT(2) = 3\nT(3) = 7\n",
        WORDS + "A: \nB: \nC: 2 1\n",
        WORDS + "\nKey step: Move disk 2 from A to C\n",
        WORDS + "\n## Recap\n\n" + WORDS,
        f"```\n{WORDS}```\n\n```\n{WORDS}```\n",
        f"{LIST}\n\nDisk 1 moves: 0 -> 1\n",
        f"{LIST}\n\nEach is `[[disk id, from peg, to peg], ...]`, as in [[1]](a.html).",
        f"<answer>\n{LIST}\n</answer>\nmoves = [[1,0,2]]",
        f"I will put it in <answer> tags.\n1. A->C\nno\n<answer>{ARROWS}</answer>",
        f"{ARROWS}<think>\nA->C\n",
        "A->B, A->C and B->C.",
        "A->C\n\nNo, that is wrong.\n\n" + ARROWS,
        "AB\nAC\nBC",
        "AB, AC, BC",
        "A -> B (small)\nA -> C (2)\nB -> C (disk 1)",
        "dest=B src=A\ndest=C src=A\ndest=C src=B",
        "### Step 1: A -> B\n### Step 2: A -> C\n### Step 3: B -> C",
        "1. A -> B\n\nThe correct sequence continues:\n\n2. A -> C\n3. B -> C",
        f"[2, 1] [] []\n{ARROWS}[], [], [2, 1]",
        f"Solution:\nDisk 2 must go from A to C.\n\n{ARROWS}",
        f"Answer: 3 moves are needed to go from A to C.\n\n{ARROWS}",
        f"I will put them in <answer> tags.\nDraft:\nA -> C\n\nFinal answer:\n{ARROWS}",
        json.dumps({"choices": [{"message": {"content": f"Here:\n{ARROWS}"}}]}),
        "$$\\boxed{A \\to B, A \\to C, B \\to C}$$",
        "[[1 1 2]\n [2 1 3]\n [1 2 3]]",
        "Move disk 1 from 1 to 2: [1, 1, 2]\nMove disk 2 from 1 to 3: [2, 1, 3]\n1, 2, 3",
        json.dumps({"id": 1, "response": f"<think>\nA->C\n</think>\nHere:\n{WORDS}Done \u2713"}),
        json.dumps(json.dumps([{"from": a, "to": b} for a, b in ("AB", "AC", "BC")])),
        json.dumps({"moves": WORDS.splitlines(), "from": "A", "to": "C"}, indent=2),
        json.dumps([{"step": i, "move": move} for i, move in enumerate(ARROWS.split(), 1)]),
    ],
)
def test_a_right_list_is_found_in_its_response(text):
    assert judged(text, 2) == ("optimal", 3, None)


@pytest.mark.parametrize(
    "text",
    [
        WORDS
        + "\nIn general:\n1. Clear the way.\n2. Move the largest disk from source to target\n",
        "1. A->B\n1. A->C\n1. B->C\n",
        "First, move disk 1 from A to B, then move disk 2 from A to C, and finally move B to C.",
        "请输入盘子数：AB\nAC\nBC",
        f"{ARROWS}\nSo:\n- Move n-1 disks.\n- Move disk 2 from A to C.\n- Move n-1 disks.",
        "|Step|Move|A|B|C|\n|0|Start|2 1|-|-|\n|1|A→B|2|1|-|\n|2|A→C|-|1|2|\n|3|B→C|-|-|2 1|",
        "Número de discos: Mover 1 de A a B\nMover 2 de A a C\nMover 1 de B a C",
    ],
)
def test_a_right_answer_that_is_unclear_is_not_called_wrong(text):
    assert verdict_of(text, 2).status == "malformed"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Move disk 2 from A to C first\n" + WORDS, ("not-a-move", 0, 1)),
        (ARROWS + "Move disk 1 from C to A", ("not-a-move", 4, 4)),
        (WORDS + "Final answer: [[0,2],[0,1]]", ("unfinished", 2, None)),
        (WORDS + "\nFinal answer: A->C", ("unfinished", 1, None)),
        (WORDS + "\n**Final Answer:**\n\nMove disk 1 to C\n", ("not-a-move", 3, 5)),
        (WORDS + "\nFinal answer: take it from A to C, then on from A to B", ("not-a-move", 3, 5)),
        (WORDS + "\nFinal answer:\n- disk: 1\n  from: A\n  to: C", ("not-a-move", 3, 5)),
        (WORDS + "\n| Discs | Moves |\n| 1 | 1 |\n| 2 | 3 |\n| 3 | 7 |", ("not-a-move", 0, 6)),
        (f"{ARROWS}\n{ARROWS}", ("not-a-move", 3, 5)),
        ("Move disk 1 to Peg 2\nMove disk 1 from 1 to 3", ("not-a-move", 0, 1)),
        (ARROWS + "C -> A to complete the tower", ("not-a-move", 3, 4)),
        (ARROWS[:-1] + " -> A (done)", ("not-a-move", 2, 3)),
        (ARROWS[:-1] + ", then back to A", ("not-a-move", 2, 3)),
        (ARROWS + "\nFinal answer: []", ("not-a-move", 3, 5)),
        (ARROWS + "\nFinal answer:\n1. Disk 1 to C", ("not-a-move", 3, 5)),
        ("Start: move disk 2 from A to C\n" + ARROWS, ("not-a-move", 0, 1)),
        ("A -> B (large disk)\nA -> C (large disk)\nB -> C", ("not-on-top", 0, 1)),
        ("[2,0,2]\n[[1,0,1],[2,0,2],[1,1,2]]", ("not-a-move", 0, 1)),
        (f"{LIST}\nmoves.pop()", ("not-a-move", 3, 2)),
        ("A->B\n(1, A, B)\nA->C\n(2, A, C)\nB->C\n(1, B, C)", ("not-a-move", 1, 2)),
        (ARROWS + "Source: C, Destination: A", ("not-a-move", 3, 4)),
        (ARROWS + "CA again", ("not-a-move", 3, 4)),
        ("[[2,1,3]],\n[[1,1,2],[2,1,3],[1,2,3]]", ("not-a-move", 0, 1)),
        ("A->B (then C->A)\nA->C\nB->C", ("not-a-move", 0, 1)),
        (ARROWS[:-1] + ". Then put it back on A.", ("not-a-move", 2, 3)),
        (ARROWS + "Then C hands the little one back to A", ("not-a-move", 3, 4)),
        (f"<answer>{ARROWS}\nAlso C to A maybe\n</answer>", ("not-a-move", 3, 5)),
        (f"{LIST}\nmoves.append([1,2,0])", ("not-a-move", 3, 2)),
        (f"{LIST} + [[1,2,0]]", ("not-a-move", 3, 1)),
        (f"{LIST}\n[1,2,0]", ("not-a-move", 3, 2)),
        (f"{LIST[:-1]}, null]", ("not-a-move", 3, 1)),
        ("One:\n1. A->B\nTwo:\n1. A->C\nThree:\n1. B->C\n", ("not-a-move", 0, 6)),
        ("- Move 1 disks from A to B\n- Move disk 2 from A to C", ("not-a-move", 0, 1)),
        ("Move the largest disk (1) from A to B\nA->C\nB->C", ("not-a-move", 0, 1)),
        ("1: A->B\n2: A->C\n3: B->A\n9: A->C", ("not-a-move", 3, 4)),
    ],
)
def test_a_wrong_or_unclear_response_never_passes(text, expected):
    assert judged(text, 2) == expected
