"""Writing that reaches the disk: over an older file, beyond the memory, and with shared blocks."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from timing import CannotMeasure, Result, Run, command, spelled, verify, versus

from .common import HANOI, OUT, PAIRS, Results, footer

GIB = 1 << 30
LARGE = "solve 32 -f pairs", "./bitloop 32 pairs"
RUNS = 3
PATIENCE = 12  # seconds that bitloop gets in `shared_blocks`, unless the target needs more


def shell(line: str) -> str:
    """Return what a command prints, if this machine lets it run."""
    result = subprocess.run(line, shell=True, capture_output=True, text=True)
    if result.returncode:
        raise CannotMeasure(f"`{line}` failed: {' '.join(result.stderr.split())}")
    return result.stdout.strip()


def require_room(gibibytes: int) -> None:
    if shutil.disk_usage(".").free < gibibytes * GIB:
        raise CannotMeasure(f"it needs {gibibytes} GiB of free space")


def verify_bytes(path: Path, expected: str) -> None:
    compared = subprocess.run(f"({expected}) | cmp - {path}", shell=True)
    verify(compared.returncode == 0, f"{path} differs from `{expected}`")


def remove(path: Path) -> None:
    """Delete a file, and let the disk finish with it before anything is timed."""
    path.unlink(missing_ok=True)
    shell(f"sync -f {path.parent}")


def synced(line: str, path: Path) -> Run:
    """Time a command that makes a new file, and then `sync` of that file."""
    write, sync = command(line), command(f"sync {path}")

    def run() -> float:
        remove(path)
        return write() + sync()

    return run


def stopped_after(seconds: float, line: str, path: Path) -> Run:
    """Time the same for `line > path`, but return `seconds` if it is not done by then."""

    def run() -> float:
        remove(path)
        with path.open("wb") as file:
            start = time.perf_counter()
            try:
                subprocess.run(line.split(), stdout=file, timeout=seconds, check=True)
            except subprocess.TimeoutExpired:
                return seconds
            os.fsync(file.fileno())
            return time.perf_counter() - start

    return run


def best(*runs: Run) -> list[float]:
    """Return each run's best time. They take turns, and the last one's file stays."""
    times = [[run() for run in runs] for _ in range(RUNS)]
    return [min(column) for column in zip(*times, strict=True)]


def compared(work: str, ours: float, name: str, theirs: float, target: float) -> Result:
    return Result(work, spelled(ours), f"{name} {spelled(theirs)}", theirs / ours, target)


@contextmanager
def loop_disk(kind: str, gibibytes: int) -> Iterator[Path]:
    """Mount a new file system on a sparse image."""
    image, folder = Path(f"{kind}.img"), Path(kind)
    with ExitStack() as undo:
        image.touch()
        undo.callback(remove, image)
        os.truncate(image, gibibytes * GIB)
        folder.mkdir(exist_ok=True)
        shell(f"mkfs.{kind} -q {image}")
        # Without direct I/O, the image's own page cache would stand in for the disk.
        device = shell(f"losetup --find --show --direct-io=on {image}")
        undo.callback(shell, f"losetup --detach {device}")
        shell(f"mount {device} {folder}")
        undo.callback(shell, f"umount {folder}")
        yield folder


def replace_file() -> Results:
    """Write 1 GiB over an older file, against `dd` with a sync."""
    work = "solve 28 -f pairs -o out"
    ours = command(f"{HANOI} {work}")
    zeros = command("dd if=/dev/zero of=out bs=256K count=4096 conv=fdatasync status=none")
    zeros()
    yield versus(f"`{work}`, over an older file", ours, "`dd conv=fdatasync`", zeros, 1.1)
    ours()  # over the zeros
    verify_bytes(OUT, PAIRS)
    remove(OUT)


def large_file() -> Results:
    """Write and sync 16 GiB, against C and `dd`."""
    require_room(17)
    work, loop = LARGE
    loop_time, direct_time, our_time = best(
        synced(f"{loop} > out", OUT),
        synced("dd if=/dev/zero of=out bs=16M count=1024 oflag=direct status=none", OUT),
        synced(f"{HANOI} {work} -o out", OUT),
    )
    cached = int(shell("fincore --bytes --noheadings --output RES out"))
    verify_bytes(OUT, loop)
    remove(OUT)
    title = f"`{work} -o out` (16 GiB), then `sync out`"
    yield compared(title, our_time, "bitloop", loop_time, 2)
    yield compared(title, our_time, "`dd oflag=direct`", direct_time, 1)
    title = "what stays of that file in the page cache"
    yield Result(title, f"{cached >> 20} MiB", "1024 MiB", cached / GIB, 1, at_most=True)


def shared_blocks() -> Results:
    """Write and sync 16 and 35 GiB on XFS and btrfs, against C."""
    require_room(38)
    for kind in "xfs", "btrfs":
        yield from on_loop_disk(kind, *LARGE)
        yield from on_loop_disk(kind, "solve 30", "./bitloop 30 htower", footer(30))


def on_loop_disk(kind: str, work: str, loop: str, ending: str = "true") -> Results:
    with loop_disk(kind, 48) as folder:
        path = folder / "out"
        ours = synced(f"{HANOI} {work} -o {path}", path)
        before = shutil.disk_usage(folder).used
        ours()  # Space is measured first, for a deleted file's comes back only later.
        shell(f"sync -f {folder}")
        space, size = shutil.disk_usage(folder).used - before, path.stat().st_size
        verify_bytes(path, f"{loop}; {ending}")
        [our_time] = best(ours)
        patience = max(PATIENCE, 60 * our_time)
        [loop_time] = best(stopped_after(patience, loop, path))
        path.unlink()
    name = "bitloop, stopped unfinished at" if loop_time == patience else "bitloop"
    title = f"`{work} -o out` ({size / GIB:.0f} GiB) on {kind}, then `sync out`"
    yield compared(title, our_time, name, loop_time, 50)
    sizes = f"{space >> 20} MiB", f"its size {size >> 20} MiB"
    yield Result("the space that file takes", *sizes, space / size, 0.05, at_most=True)
