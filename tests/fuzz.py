"""Fuzz the checker and the kernel, which is built under AddressSanitizer and UBSan: `make fuzz`.

Any text must give a verdict: the same on both kernels, with one that remembers nothing, and
however it is cut into reads, in time that grows no faster than its length. A right answer must
pass. Only a damaged archive or array may raise ValueError.

It also makes the calls in kernel/meddling.py, whose arguments misbehave.
"""

import argparse
import gzip
import importlib.util
import io
import os
import random
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from unittest import mock

from checker.empty_line_cache import EmptyLineCache

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / "build" / "fuzz" / "_core.so"
PIECES = [
    *"<=[](){}\"',;:.#-*>|\\ \t\n\r0123456789AC…\0\x1b", "...", "->", "//", "```", "\n\n", "1e9",
    "é", "9" * 30, "Move disk ", " from ", " to ", "Peg ", "Step 12: ", '"moves": [', "[[], ",
    "disc,source,target\n", '{"from": ', "원반 ", " " * 400, "x" * 400, "state: ", "1 3\n",
    "<think>", "</think>", "<answer>", "</answer>", "\nFinal answer: ", "moves = [", "\\n", '\\"',
    "\\u00e9", "1. ", "[THINK]", "[/THINK]", " tags", "A: [2, 1]", "\\\\", "step,from,to\n",
    "100", "Mover 1 de A a C\n", "the largest disk", " (", "left", " <- ", "\nok\n",
]  # fmt: skip


def build():
    """Compile the kernel, and run this script again with the sanitizer's runtime loaded."""
    BUILT.parent.mkdir(parents=True, exist_ok=True)
    source = BUILT.with_suffix(".c")
    cython = [sys.executable, "-m", "cython", "--module-name", "hanoi_c._kernel._core"]
    subprocess.run([*cython, ROOT / "src" / "_core.pyx", "-o", source], check=True)
    flags = "-shared -fPIC -g -O1 -fwrapv -fsanitize=address,undefined -fno-sanitize-recover=all"
    include = f"-I{sysconfig.get_path('include')}"
    subprocess.run(["gcc", *flags.split(), include, source, "-o", BUILT], check=True)
    runtime = subprocess.check_output(["gcc", "-print-file-name=libasan.so"], text=True).strip()
    settings = {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}
    os.execve(sys.executable, [sys.executable, *sys.argv, "--built"], os.environ | settings)


def load():
    spec = importlib.util.spec_from_file_location("hanoi_c._kernel._core", BUILT)
    sys.modules[spec.name] = kernel = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(kernel)
    return kernel


LINES = [
    "{step}. Move disk {disc} from {source} to {target}\n",
    "{step}: {source} {target}\n\n",
    "Paso {step}: disco {disc} de {source} a {target}\n",
    "{step}) {source} -> {target}\nok\n# so\n",
    "{source} -> {target}\nok\n",
    "{source} -> {target} # move {step}\n",
    "{step},{disc},{source},{target}\n",
    "{source} to {target}: A[3, 2] B[] C[1]\n[[3], [2], [1]]\n",
    '{{"step": {step}, "from": {source}, "to": {target}}}\n',
    '{{"id": {step}, "disc": {disc},\n "from": {source}, "to": {target}}}\n',
]
REFUSALS = "damaged", "is not a .npy file", "not text"


def case(chance):
    """Return an answer that began as a right one, whether it still is, and how to read it."""
    from hanoi_c import FORMATS, Format, solve

    moves = solve(chance.randrange(8), pegs=chance.choice([3, 3, 4, 11]))
    if chance.random() < 0.2:
        moves = solve(300)[10 ** chance.randrange(30) - 1 :][: chance.randrange(200)]
    one_line = Format("{source}->{target}", separator=", "), Format("({step} {source} {target})")
    named = [name for name in FORMATS if name != "parquet"]
    format = chance.choice([*named, *map(Format, LINES), *one_line])
    labels = chance.choice([None, None, range(11), range(95, 106)])
    data = right = b"".join(moves.chunks(format, labels=labels))
    for _ in range(chance.choice([0, 1, 1, 2, 5, 30])):
        at = chance.randint(0, min(len(data), chance.choice([20, len(data)])))
        new = chance.choice(PIECES).encode() if chance.random() < 0.97 else chance.randbytes(2)
        if chance.random() < 0.2:
            new = data[chance.randint(0, len(data)) :][: chance.randrange(200)]
        data = data[:at] + new + data[at + chance.choice([0, 0, 1, 3, len(data)]) :]
    told = chance.choice([None, None, format]), chance.choice([None, labels])
    must_pass = data == right and told[1] == labels and (told[0] or format in named)
    if chance.random() < 0.05:
        whole = gzip.compress(data)
        data = whole[: chance.choice([None, -3, 20])]
        must_pass = must_pass and data == whole
    return data, must_pass, (moves, *told)


def is_text(data):
    """Return whether bytes are plain UTF-8, and so mean the same however they are cut."""
    return data.decode(errors="replace").encode() == data and b"\0" not in data[:4]


def outcome(data, moves, format=None, labels=None):
    from hanoi_c import check_file

    try:
        return check_file(io.BytesIO(data), moves, format, labels=labels).as_dict()
    except ValueError as error:
        if (is_text(data) and format != "npy") or not any(s in str(error) for s in REFUSALS):
            raise
        return "refused"


def compare(kernels, seed):
    from hanoi_c import _kernel
    from hanoi_c._checker.source import files

    chance = random.Random(seed)
    _kernel.kernel = kernels[0]
    data, must_pass, how = case(chance)
    whole, outcomes = files.CHUNK, []
    # A problem is reported before bytes that do not decode, if they are in a later chunk.
    cuts = [chance.randint(10, 500)] if is_text(data) else []
    for _kernel.kernel in kernels:
        for files.CHUNK in *cuts, whole:
            outcomes.append(outcome(data, *how))
    with mock.patch("hanoi_c._checker.replay.line_cache._cache_of", return_value=EmptyLineCache()):
        outcomes.append(outcome(data, *how))
    assert outcomes == outcomes[:1] * len(outcomes), (seed, data, how, outcomes)
    assert not must_pass or outcomes[0]["status"] == "optimal", (seed, data, how, outcomes[0])


def scaling(seed):
    """Eight times the text must not take much more than eight times as long."""
    chance = random.Random(seed)
    start, unit = ("".join(chance.choices(PIECES, k=chance.randint(n, 3))) for n in (0, 1))
    format = chance.choice([None, None, None, "pairs", "json", "htower"])

    def seconds(size):
        data = (start + unit * (size // len(unit))).encode()
        began = time.process_time()
        outcome(data, 3, format)
        return time.process_time() - began

    def linear():
        return seconds(32_000) < 24 * seconds(4_000) + 0.05

    assert linear() or linear(), (seed, start, unit, format)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--built", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if not args.built:
        build()
    kernel = load()
    from kernel.meddling import meddle

    from hanoi_c._kernel import _fallback

    seeds = range(args.seed, args.seed + args.cases)
    for seed in seeds:
        meddle(seed)
    for seed in seeds:
        compare([kernel, _fallback], seed)
        if seed % 50 == 0:
            scaling(seed)
    print(f"fuzzed {args.cases} answers, and as many calls with arguments that misbehave")


if __name__ == "__main__":
    main()
