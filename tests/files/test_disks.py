"""Power cuts, the page cache and shared blocks; on loop images where the machine allows them."""

import ctypes
import errno
import os
import shutil
import subprocess
import sys
from itertools import pairwise
from types import SimpleNamespace

import pytest

from hanoi_c import Format, State, _memory, shortest, solve
from hanoi_c._files import descriptors, disks, linux
from hanoi_c._render import stretches

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's calls")
SHARING = pytest.mark.parametrize("kind", ["xfs", "btrfs"])
MOVES = solve(21)
SHUTDOWN, WITHOUT_FLUSHING = 0x8004587D, 2


class Disk:
    """A file system of our own, mounted at `folder`."""

    def __init__(self, place, kind, options):
        self.image, self.folder, self.options = place / "image", place / "disk", options
        self.folder.mkdir()
        self.image.touch()
        os.truncate(self.image, 4 << 30)
        subprocess.run([f"mkfs.{kind}", "-q", self.image], check=True, capture_output=True)
        self.mount()

    def mount(self):
        command = ["mount", "-o", f"loop,{self.options}", self.image, self.folder]
        subprocess.run(command, check=True, capture_output=True)

    def unmount(self):
        subprocess.run(["umount", self.folder], check=True)

    def used(self):
        self.unmount()
        self.mount()
        return shutil.disk_usage(self.folder).used

    def cut_the_power(self):
        """Stop all writing just after the journal has recorded the folder's names."""
        import fcntl

        fd = os.open(self.folder, os.O_RDONLY)
        try:
            os.fsync(fd)
            fcntl.ioctl(fd, SHUTDOWN, WITHOUT_FLUSHING.to_bytes(4, "little"))
        finally:
            os.close(fd)
        self.unmount()
        self.mount()


@pytest.fixture
def new_disk(tmp_path):
    made = []

    def make(kind, options="defaults"):
        try:
            made.append(Disk(tmp_path, kind, options))
        except (OSError, subprocess.CalledProcessError):
            pytest.skip(f"cannot make and mount {kind} here")
        return made[-1]

    yield make
    for disk in made:
        disk.unmount()
    (tmp_path / "image").unlink(missing_ok=True)


@pytest.fixture
def sharing_at_any_size(monkeypatch):
    monkeypatch.setattr(descriptors, "_SMALL_FILE", 0)
    monkeypatch.setattr(disks, "_WORTH_SHARING", 0)
    monkeypatch.setattr(stretches, "_SHORTEST", 50_000)
    monkeypatch.setattr(stretches, "_BALANCE", 8)


def rendered(moves, format="htower"):
    return b"".join(moves.chunks(format))


@pytest.mark.parametrize("kind", ["ext4", "xfs"])
@pytest.mark.parametrize(("name", "discs"), [("a", 3), ("a", 21), ("a.gz", 21)])
def test_a_replaced_file_survives_a_power_cut(kind, name, discs, new_disk, folder):
    disk = new_disk(kind)
    (disk.folder / name).write_bytes(b"older")
    disk.used()
    solve(discs).write(disk.folder / name)
    disk.cut_the_power()
    solve(discs).write(name)
    assert (disk.folder / name).read_bytes() in (b"older", (folder / name).read_bytes())


@SHARING
def test_a_replaced_file_with_shared_blocks_survives_a_power_cut(
    kind, new_disk, sharing_at_any_size
):
    disk = new_disk(kind)
    (disk.folder / "a").write_bytes(b"older")
    disk.used()
    MOVES.write(disk.folder / "a", "pairs")
    try:
        disk.cut_the_power()
    except OSError as error:
        if error.errno != errno.ENOTTY:
            raise
        pytest.skip(f"this kernel cannot shut {kind} down")
    assert (disk.folder / "a").read_bytes() in (b"older", rendered(MOVES, "pairs"))


def test_only_a_replacement_waits_for_the_disk(folder, system, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda fd: synced.append((os.fstat(fd).st_size, os.path.getsize("a")))
    )
    older = solve(3).write("a")
    assert synced == []
    newer = solve(4).write("a")
    assert synced == [(newer, older)]  # all of the new file, while the older one has the name


def test_a_file_that_appears_meanwhile_is_replaced_as_safely(folder, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", synced.append)

    def line(move):
        if move.disc == 3:
            (folder / "a").touch()
        return "x"

    solve(3).write("a", Format(line))
    assert len(synced) == 1


@pytest.mark.parametrize("call", ["fsync", "sync_file_range"])
@pytest.mark.parametrize(("number", "is_harmless"), [(errno.EIO, False), (errno.ENOSYS, True)])
def test_a_failed_sync_keeps_the_older_file_unless_it_is_harmless(
    call, number, is_harmless, folder, monkeypatch
):
    def fsync(fd):
        raise OSError(number, os.strerror(number))

    def sync_file_range(*args):
        ctypes.set_errno(number)
        return -1

    if call == "fsync":
        monkeypatch.setattr(os, "fsync", fsync)
    else:
        libc = SimpleNamespace(sync_file_range=sync_file_range)
        monkeypatch.setattr(linux, "_libc", lambda: libc)
    (folder / "a").write_bytes(b"older")
    if is_harmless:
        MOVES.write("a")
    else:
        with pytest.raises(OSError, check=lambda error: error.errno == number):
            MOVES.write("a")
    assert (folder / "a").read_bytes() == (rendered(MOVES) if is_harmless else b"older")
    assert os.listdir() == ["a"]


@pytest.mark.parametrize("mode", ["wb", "ab"])
@pytest.mark.parametrize(("memory", "stays"), [(1 << 40, True), (100 << 20, False)])
def test_only_what_is_large_leaves_the_page_cache(mode, memory, stays, new_disk, monkeypatch):
    if not shutil.which("fincore"):
        pytest.skip("needs fincore")
    path = new_disk("ext4").folder / "a"
    monkeypatch.setattr(_memory, "total", lambda: memory)
    monkeypatch.setattr(disks, "_STEPS_IN_FLIGHT", 1)
    with open(path, mode) as file:
        size = MOVES.write(file)
    cached = int(subprocess.check_output(["fincore", "-bn", "-o", "RES", path]))
    assert cached >= size if stays else cached < size // 3
    assert path.read_bytes() == rendered(MOVES)


def test_btrfs_still_compresses(new_disk):
    disk = new_disk("btrfs", "compress=zstd")
    before = disk.used()
    size = solve(22).write(disk.folder / "a")
    assert disk.used() - before < size // 8


@SHARING
def test_a_large_output_takes_little_space(kind, new_disk, shell):
    disk = new_disk(kind)
    before = disk.used()
    for name, way in ("a", "-o"), ("b", ">"):
        assert shell(f"hanoi-c solve 29 -f csv {way} disk/{name}").returncode == 0
        assert disk.used() - before < 200 << 20
    assert b"but only" in shell("hanoi-c solve 30 -f csv -o disk/c").stderr
    ending = solve(29)[-(10**6) :].text("csv").partition("\n")[2].encode()
    assert shell(f"tail -c {len(ending)} disk/b").stdout == ending


@SHARING
def test_shared_blocks_give_the_same_bytes(kind, new_disk, sharing_at_any_size, monkeypatch):
    path, shared, share = new_disk(kind).folder / "a", [], linux.share
    monkeypatch.setattr(linux, "share", lambda *args: shared.append(args[2]) or share(*args))
    route = shortest(State.from_pegs([1, 3, 2] * 7), State.from_pegs([2, 2, 1] * 7))
    uneven = Format("{source}{target}", "<", ">", ",", labels=["a", "bb", "중간"])
    for moves, format in [
        (MOVES, "pairs"),
        (solve(100)[3**40 : 3**40 + 2**21], "npy"),
        (route, "judge"),
        (solve(170, pegs=4), "pairs"),
        (MOVES, uneven),
    ]:
        shared.clear()
        assert moves.write(path, format) == moves.byte_size(format)
        assert path.read_bytes() == rendered(moves, format)
        assert sum(shared) > 0


@SHARING
@pytest.mark.parametrize("mode", ["wb", "ab", "r+b"])
def test_sharing_keeps_the_callers_own_writes(kind, mode, new_disk, sharing_at_any_size):
    path, older = new_disk(kind).folder / "a", b"o" * 10**7
    path.write_bytes(older)
    with open(path, mode) as file:
        file.write(b"before")
        MOVES.write(file, "pairs")
        file.write(b"after")
    ours = b"before" + rendered(MOVES, "pairs") + b"after"
    expected = {"wb": ours, "ab": older + ours, "r+b": ours + older[len(ours) :]}
    assert path.read_bytes() == expected[mode]


def test_someone_elses_write_ends_the_sharing(new_disk, sharing_at_any_size):
    path = new_disk("xfs").folder / "a"
    intrusions = [b"!" * 4096]  # A whole page, or the file system itself would refuse to share.

    def line(move):
        if move.disc == 17 and intrusions and file.tell() > 0:
            os.write(file.fileno(), intrusions.pop())
        return f"{move.source} {move.target}\n"

    with open(path, "wb", buffering=0) as file:
        MOVES.write(file, Format(line))
    assert path.read_bytes().count(b"!") == 4096
    assert path.read_bytes().replace(b"!", b"") == rendered(MOVES, "pairs")


@pytest.mark.parametrize("call", [0, 1, 5, 9])
def test_a_write_in_the_middle_of_a_share_loses_nothing(
    call, new_disk, sharing_at_any_size, monkeypatch
):
    path, calls, share = new_disk("xfs").folder / "a", [], linux.share

    def beside_another(reader, source, size, fd, target):
        if len(calls) == call:
            os.write(fd, b"NOTE")
        calls.append(size)
        return share(reader, source, size, fd, target)

    monkeypatch.setattr(linux, "share", beside_another)
    with open(path, "wb", buffering=0) as file:
        MOVES.write(file, "pairs")
    before, note, after = path.read_bytes().partition(b"NOTE")
    assert (note, before + after) == (b"NOTE", rendered(MOVES, "pairs"))


def test_what_btrfs_will_share_is_not_cut_up_by_compression(new_disk, sharing_at_any_size, shell):
    if not shutil.which("filefrag"):
        pytest.skip("needs filefrag")
    disk = new_disk("btrfs", "compress=zstd:1")
    solve(22).write(disk.folder / "a", "pairs")
    extents = shell("filefrag -sv disk/a").stdout
    assert b"shared" in extents
    assert extents.count(b"encoded") < extents.count(b"shared") // 4


def test_where_a_range_cannot_be_waited_for_a_replacement_syncs_as_it_goes(folder, monkeypatch):
    synced = [0]
    monkeypatch.setattr(linux, "can_wait_for_range", lambda fd: False)
    monkeypatch.setattr(disks, "_STEPS_IN_FLIGHT", 1)
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append(os.fstat(fd).st_size))
    (folder / "a").touch()
    assert MOVES.write("a") == synced[-1]
    assert max(after - before for before, after in pairwise(synced)) < 4 * disks._STEP


def test_the_callers_lock_stays(new_disk, sharing_at_any_size, shell):
    import fcntl

    with open(new_disk("xfs").folder / "a", "wb") as file:
        fcntl.lockf(file, fcntl.LOCK_EX)
        MOVES.write(file, "pairs")
        rival = "import fcntl; fcntl.lockf(open('disk/a', 'a'), fcntl.LOCK_EX | fcntl.LOCK_NB)"
        assert b"BlockingIOError" in shell(f'python -c "{rival}"').stderr


@pytest.mark.parametrize("successes", [0, 1, 4, 10**6])
def test_the_file_is_complete_if_sharing_stops_working(
    successes, folder, sharing_at_any_size, monkeypatch
):
    calls = []

    def share(reader, source, size, fd, target):
        assert source % 4096 == size % 4096 == target % 4096 == 0
        calls.append(size)
        if len(calls) <= successes:
            os.pwrite(fd, os.pread(reader, size, source), target)
        return len(calls) <= successes

    monkeypatch.setattr(linux, "share", share)
    monkeypatch.setattr(linux, "is_ext4", lambda fd: False)
    monkeypatch.setattr(os, "fstatvfs", lambda fd: SimpleNamespace(f_bsize=4096))
    assert MOVES.write("a", "judge") == MOVES.byte_size("judge")
    assert (folder / "a").read_bytes() == rendered(MOVES, "judge")
    assert len(calls) > min(successes, 10)
