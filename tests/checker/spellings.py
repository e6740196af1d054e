"""Ways to write a list of moves, for tests that must hold in every one of them."""

from typing import NamedTuple

from hypothesis import strategies as st

# The fields are the step {n}, the disc {d}, the source {a} and the target {b}.
PAIRS = [
    "{a} {b}", "{a}->{b}", "{a} → {b}", "{a},{b}", "{a};{b}", "[{a} {b}]", "({a}, {b})",
    "Move from {a} to {b}", "{a}-{b}", "{a} - {b}", '"{a}","{b}"', "{a}\t{b}", "{a} => {b}",
    "Move the top disk from peg {a} to peg {b}", "{a} to {b}", '{{"from": "{a}", "to": "{b}"}}',
    "$ {a} \\to {b} $", "{a} | {b}", "['{a}', '{b}']", "{a}\xa0{b}", "move({a}, {b})",
    "{b} <- {a}",
]  # fmt: skip
TRIPLES = [
    "{d},{a},{b}", "{d} {a} {b}", "{d} : {a} -> {b}", "move {d} from {a} to {b}",
    "Move disk {d} from rod {a} to rod {b}", "Disc {d}, moved from Pole ({a}) to ({b})",
    "[{d}, {a}, {b}]", "Disk {d}: {a} -> {b}", "Move  disc  {d}  from  **{a}**  to  **{b}**",
    '"{d}";"{a}";"{b}"', "Move(disc={d}, source={a}, target={b})", "{d}, {a}, {b}",
    '{{"id": 99, "to_peg": "{b}", "disk_id": {d}, "why": "from: 2}}", "from_peg": "{a}"}}',
    "disk: {d}, from: {a}, to: {b}", "Move disk {d} from Peg {a} to Peg {b}",
    "{a} -> {b} (disk {d})", "Put disk {d} onto {b} from {a}.", "원반 {d}을 {a}에서 {b}로 옮긴다.",
]  # fmt: skip
MARKERS = ["", "{n}. ", "{n}) ", "- ", "* ", "Step {n}: ", "  \t", "**Step {n}:** ", "Move {n}: "]


class Layout(NamedTuple):
    """A whole list. Its moves have `between` them, and `before` and `after` are around it."""

    move: str
    between: str = "\n"
    before: str = ""
    after: str = "\n"

    def spelled(self, moves, names):
        """Return the text of each move."""
        return [
            self.move.format(n=step, d=disc, a=names[source - 1], b=names[target - 1])
            for step, (disc, source, target) in enumerate(moves, 1)
        ]

    def text(self, moves, names):
        return self.before + self.between.join(self.spelled(moves, names)) + self.after


OTHER_LAYOUTS = [
    Layout("{d},{a},{b}", before="disc,from,to\n"),
    Layout("{a}\t{b}\t{d}\t{n}", before="from\tto\tdisc\tstep\n"),
    Layout("| {n} | {d} | {a} → {b} |", before="| Step | Disk | Move |\n|-|-|-|\n"),
    Layout("[{d}, {a}, {b}]", ", ", "moves = [", "]"),
    Layout('["{a}", "{b}"]', ",\n  ", '{"moves": [\n  ', "\n]}"),
    Layout('"{a} to {b}"', ", ", "[", "]"),
    Layout('{{\n  "from": "{a}",\n  "to": "{b}"\n}}', ",\n", "[\n", "\n]"),
    Layout('{{\n  "from": "{a}",\n  "to": "{b}"\n}}'),
    Layout("[\n  {d},\n  {a},\n  {b}\n]", ",\n", "[\n", "\n]"),
    Layout("{a}->{b}", ", "),
    Layout("({a}, {b})", ", "),
    Layout("Move disk {d} from {a} to {b}", ". "),
    Layout("{n}. {a} -> {b}", "\n\n"),
    Layout("{n}. {a} -> {b}", "\nGood.\n"),
    Layout("Mueve el disco {d} de {a} hacia {b}"),
]
LINES = st.builds(str.__add__, st.sampled_from(MARKERS), st.sampled_from(PAIRS + TRIPLES))
LAYOUTS = st.one_of(LINES.map(Layout), st.sampled_from(OTHER_LAYOUTS))
