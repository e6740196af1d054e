"""Whatever goes wrong, a path is whole or as it was, and a fallback gives exact bytes."""

import ctypes
import errno
import gzip
import os
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from limits import size_limit

from hanoi_c import Format, solve
from hanoi_c._files import descriptors, disks, linux, space

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="injects Linux's faults")
MOVES = solve(19)


@pytest.fixture(params=["a.txt", "a.gz", "a.zst"])
def path(request, folder):
    return folder / request.param


@pytest.fixture(params=[None, b"older"])
def untouched(request, path):
    """Tell whether the folder is as it was, with or without an older file."""
    if request.param:
        path.write_bytes(request.param)
    before = {path: request.param} if request.param else {}
    return lambda: {file: file.read_bytes() for file in path.parent.iterdir()} == before


@pytest.fixture(autouse=True)
def tuned_paths_at_any_size(monkeypatch):
    monkeypatch.setattr(descriptors, "_SMALL_FILE", 0)
    monkeypatch.setattr(disks, "_WORTH_RESERVING", 0)
    monkeypatch.setattr(descriptors, "_WORTH_LENDING", 0)


def python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60, **options)


def fill_up_after(room, monkeypatch):
    def writev(fd, pieces):
        nonlocal room
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        count = os.write(fd, b"".join(pieces)[:room])
        room -= count
        return count

    monkeypatch.setattr(os, "writev", writev)


@pytest.mark.parametrize("unnamed", [True, False])
def test_a_full_disk_leaves_the_older_file(path, untouched, unnamed, monkeypatch):
    monkeypatch.setattr(linux, "AVAILABLE", unnamed)
    fill_up_after(500, monkeypatch)
    with pytest.raises(OSError, match="No space"):
        MOVES.write(path)
    assert untouched()


def test_a_real_disk_that_is_too_small(shell, folder):
    script = """
        mount -t tmpfs -o size=1m none disk && cd disk && echo mounted && echo older > a
        hanoi-c solve 20 -o a; hanoi-c solve 26 -o a.gz; hanoi-c solve 20 >> a
        hanoi-c solve 24 --line '{step}' -o a.gz; hanoi-c solve 24 --line '{step}' -o a.zst
        hanoi-c solve 20 -o fits.gz; cat a; ls -A
    """
    (folder / "script").write_text(script)
    result = shell(
        "mkdir disk; unshare -rm bash -e -c 'mount -t tmpfs none disk' && unshare -rm bash script"
    )
    if not result.stdout.startswith(b"mounted"):
        pytest.skip("cannot mount a file system")
    assert result.stdout.split() == [b"mounted", b"older", b"a", b"fits.gz"]
    errors = result.stderr.decode().splitlines()
    assert [" MB, but only 1.0 MB" in line for line in errors] == [True, False, True, False, False]
    assert ["more than the 1.0 MB" in line for line in errors] == [False, True, False, True, False]
    assert os.strerror(errno.ENOSPC) in errors[4]


@pytest.mark.once
@pytest.mark.parametrize("name", ["a.txt", "a.gz", "a.zst", "a.xz", "a.bz2"])
@pytest.mark.parametrize("moves", [solve(70), solve(2000), solve(3000, pegs=4)])
def test_what_cannot_fit_is_refused_up_front(name, moves, folder):
    words = (
        r"need at least .* but only .* free" if name == "a.txt" else "need more than the .* free"
    )
    with size_limit(), pytest.raises(OSError, match=words) as caught:
        moves.write(name)
    assert caught.value.errno == errno.ENOSPC
    assert not os.listdir()


@pytest.mark.once
@pytest.mark.parametrize("mode", ["w", "wb", "ab"])
def test_what_cannot_fit_is_refused_in_a_file_that_the_caller_opened(mode, folder):
    with size_limit(), open("a", mode) as file, pytest.raises(OSError, match="but only"):
        solve(60).write(file)
    assert os.path.getsize("a") == 0


@pytest.mark.once
@pytest.mark.parametrize(("blocks", "free"), [(0, None), (10**6, 3 * 4096)])
def test_free_space_is_what_df_shows_even_to_root(blocks, free, monkeypatch):
    system = SimpleNamespace(f_blocks=blocks, f_frsize=4096, f_bavail=3, f_bfree=blocks)
    monkeypatch.setattr(os, "statvfs", lambda file: system)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert space.free(".") == free


@pytest.mark.parametrize(
    "call",
    [
        "solve(100000).write('x.gz', Format('{step} {source} {target}'))",
        "solve(100000)[10**30000 : 10**30000 + 10**12].write('x.gz', Format('{step}'))",
        "solve(100000).write('x.zst', Format('{step}'))",
        "solve(100000).write_parts('q{part}', 100000)",
        "solve(100000).write_parts('q{part}', 100000, executor=ThreadPoolExecutor(1))",
    ],
)
def test_a_refusal_takes_little_memory(call, folder):
    result = python(
        # A free-threaded Python begins with a gigabyte of addresses that it does not use.
        "import resource; data = open('/proc/self/status').read().split('VmData:')[1].split()[0];"
        "resource.setrlimit(resource.RLIMIT_DATA, (1024 * int(data) + (240 << 20),) * 2);"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20));"
        f"from concurrent.futures import *; from hanoi_c import *; {call}"
    )
    assert f"OSError: [Errno {errno.ENOSPC}] the moves need".encode() in result.stderr
    assert not os.listdir()


@pytest.mark.parametrize(("older", "newer"), [(0o644, 0o644), (0o640, 0o600), (0o604, 0o600)])
def test_writing_works_on_a_mount_that_refuses_fchmod(older, newer, folder, system, monkeypatch):
    def fchmod(fd, mode):
        raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))

    (folder / "a").touch()
    os.chmod("a", older)
    monkeypatch.setattr(os, "fchmod", fchmod)
    umask = os.umask(0o022)
    try:
        MOVES.write("a")
    finally:
        os.umask(umask)
    assert (folder / "a").read_text() == MOVES.text()
    assert os.stat("a").st_mode & 0o777 == newer


def test_standard_output_is_found_in_a_new_pid_namespace(shell, folder):
    if shell("unshare -rpf true").returncode:
        pytest.skip("cannot make a namespace")
    shell("(echo a; unshare -rpf hanoi-c solve 1 -f pairs -o /dev/stdout; echo b) > log")
    assert (folder / "log").read_text() == "a\n1 3\nb\n"


def test_a_file_size_limit_leaves_the_older_file(path, untouched):
    result = python(
        "import hanoi_c, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500));"
        f"hanoi_c.solve(22).write({path.name!r})"
    )
    assert f"[Errno {errno.EFBIG}]".encode() in result.stderr
    assert untouched()


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_in_mid_write_leaves_the_older_file(name, path, untouched):
    number = signal.Signals[name]
    result = python(
        "import os, signal, hanoi_c\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "writev = os.writev\n"
        "def interrupted(*args):\n"
        f"    return (writev(*args), os.kill(os.getpid(), {int(number)}))[0]\n"
        "os.writev = interrupted\n"
        f"hanoi_c.solve(22).write({path.name!r})"
    )
    assert result.returncode == -number
    assert untouched()


def test_an_error_in_the_callers_function_leaves_the_older_file(path, untouched):
    with pytest.raises(ZeroDivisionError):
        MOVES.write(path, Format(lambda move: str(1 // (19 - move.disc))))
    assert untouched()


def expected(path):
    return MOVES.text().encode(), gzip.decompress if str(path).endswith(".gz") else bytes


@pytest.mark.parametrize("name", ["a.txt", "a.gz"])
def test_short_writes_lose_no_bytes(name, folder, monkeypatch):
    sizes = iter([1, 7, 100_003, 40] * 10**4)
    writev = os.writev

    def short(fd, pieces):
        assert len(pieces) <= 1024
        size = next(sizes)
        return writev(fd, [b"".join(pieces[:3])[:size]])

    monkeypatch.setattr(os, "writev", short)
    MOVES.write(name)
    text, decode = expected(name)
    assert decode((folder / name).read_bytes()) == text


def through_a_pipe(name, blocking=True, read=lambda pipe: pipe.read(), moves=MOVES):
    """Write to a name that leads to a pipe, and return what its reader got."""
    source, sink = os.pipe()
    os.set_blocking(sink, blocking)
    os.symlink(f"/dev/fd/{sink}", name)
    got = []

    def reader():
        with open(source, "rb") as pipe:
            time.sleep(0.05)
            got.append(read(pipe))

    thread = threading.Thread(target=reader)
    thread.start()
    try:
        moves.write(name)
    finally:
        os.close(sink)
        thread.join()
    return got[0]


@pytest.mark.parametrize("name", ["a.txt", "a.gz"])
@pytest.mark.parametrize("blocking", [True, False])
@pytest.mark.parametrize("vmsplice", ["works", "is refused", "stops", "is absent"])
def test_a_pipe_gets_every_byte_with_or_without_vmsplice(
    name, blocking, vmsplice, folder, monkeypatch
):
    real, calls = linux._libc().vmsplice, []

    def flaky(*args):
        calls.append(args)
        if vmsplice == "is refused" or (vmsplice == "stops" and len(calls) % 3 == 0):
            ctypes.set_errno(errno.EPERM)
            return -1
        return real(*args)

    monkeypatch.setattr(linux, "_libc", lambda: SimpleNamespace(vmsplice=flaky))
    monkeypatch.setattr(linux, "AVAILABLE", vmsplice != "is absent")
    text, decode = expected(name)
    assert decode(through_a_pipe(name, blocking)) == text
    assert bool(calls) == (name == "a.txt" and vmsplice != "is absent")


def test_lent_pages_outlive_their_arena(folder, monkeypatch):
    monkeypatch.setattr(linux, "_ARENA", 1)
    moves = solve(130, pegs=4)
    assert through_a_pipe("a", moves=moves) == moves.text().encode()


@pytest.mark.parametrize("name", ["a.txt", "a.gz"])
def test_a_closed_pipe_raises_broken_pipe_error(name, folder):
    with pytest.raises(BrokenPipeError):
        through_a_pipe(name, read=lambda pipe: pipe.read(10), moves=solve(64))


@pytest.mark.parametrize("granted", [True, False])
@pytest.mark.parametrize("is_ext4", [True, False])
def test_space_is_reserved_only_on_ext4(granted, is_ext4, folder, monkeypatch):
    real, calls = linux._libc().fallocate, []

    def fallocate(*args):
        calls.append(args)
        return real(*args) if granted else -1

    def posix_fallocate(fd, offset, size):
        if fallocate(fd, 0, offset, size):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(linux, "_libc", lambda: SimpleNamespace(fallocate=fallocate))
    monkeypatch.setattr(os, "posix_fallocate", posix_fallocate)
    monkeypatch.setattr(linux, "is_ext4", lambda fd: is_ext4)
    with open("b", "wb") as file:
        for name, destination in ("a", "a"), ("b", file):
            calls.clear()
            MOVES.write(destination)
            assert bool(calls) == is_ext4
            assert (folder / name).read_text() == MOVES.text()


def test_an_unused_reservation_is_given_back(folder, monkeypatch):
    fill_up_after(5000, monkeypatch)
    with open("a", "wb") as file, pytest.raises(OSError, match="No space"):
        MOVES.write(file)
    assert os.stat("a").st_size == 5000
    assert os.stat("a").st_blocks * 512 < 100_000


@pytest.mark.parametrize(
    ("file_mode", "folder_mode", "message"),
    [(0o444, 0o777, b"Permission denied: '"), (0o666, 0o555, b"cannot be replaced safely")],
)
def test_a_lack_of_permission_leaves_the_older_file(file_mode, folder_mode, message):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a")
        path.write_text("older")
        path.chmod(file_mode)
        path.parent.chmod(folder_mode)
        result = python(
            "import os, hanoi_c; hanoi_c.solve(1).write(os.devnull); import fcntl;"
            f"os.geteuid() or os.setuid(65534); hanoi_c.solve(1).write({str(path)!r})"
        )
        assert message in result.stderr
        assert (os.listdir(folder), path.read_text()) == (["a"], "older")


def test_writing_works_in_a_python_without_linuxs_constants(shell, folder):
    (folder / "sitecustomize.py").write_text(
        "import fcntl, mmap, os\n"
        "for module, names in [(os, 'O_TMPFILE'), (mmap, 'MADV_HUGEPAGE'),\n"
        "                      (fcntl, 'F_GETPIPE_SZ F_SETPIPE_SZ F_OFD_GETLK')]:\n"
        "    for name in names.split():\n"
        "        vars(module).pop(name, None)\n"
    )
    locks = (
        "from hanoi_c._files.linux import os, _is_locked; print(_is_locked(os.open('m.txt', 0)))"
    )
    unnamed = "from hanoi_c._files import linux; print(linux._O_TMPFILE)"
    result = shell(
        "set -e -o pipefail; export PYTHONPATH=$PWD;"
        "hanoi-c solve 3 -o m.txt; hanoi-c check 3 m.txt;"
        f'hanoi-c solve 19 | hanoi-c check 19; python -c "{locks}"; python -c "{unnamed}"'
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.count(b"Solved") == 2
    assert result.stdout.split()[-2:] == [b"False", b"%d" % linux._O_TMPFILE]


def test_holes_in_a_file_do_not_count_as_free_space(folder, monkeypatch):
    monkeypatch.setattr(space, "free", lambda file: 1000)
    with open("a", "w+b") as file:
        file.truncate(1 << 30)
        with pytest.raises(OSError, match="but only"):
            solve(12).write(file)
        file.write(b"x" * 200_000)
        file.seek(0)
        assert solve(12).write(file) == solve(12).byte_size()
    for name in "p1", "p2":
        with open(name, "wb") as file:
            file.truncate(1 << 30)
    with pytest.raises(OSError, match=r"need at least 143\.4 kB"):
        solve(12).write_parts("p{part}", 2)


@pytest.mark.once
def test_appending_overwrites_nothing_so_the_file_is_no_room(folder, monkeypatch):
    (folder / "a").write_bytes(b"x" * 200_000)
    monkeypatch.setattr(space, "free", lambda file: 1000)
    fd = os.open("a", os.O_WRONLY | os.O_APPEND)  # Its position is 0.
    with open(fd, "wb") as file, pytest.raises(OSError, match="but only"):
        solve(12).write(file)


def test_another_process_s_descriptor_is_appended_to(folder):
    with open("log", "wb") as log, subprocess.Popen(["cat"], stdin=-1, stdout=log) as other:
        log.write(b"older\n")
        log.flush()
        solve(1).write(f"/proc/{other.pid}/fd/1", "pairs")
    assert (folder / "log").read_text() == "older\n1 3\n"


def test_no_reservation_is_given_back_beside_another_writer(folder, monkeypatch):
    writev, calls = os.writev, []

    def beside_another(fd, pieces):
        calls.append(fd)
        if len(calls) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")
        return writev(fd, pieces) + 0 * os.write(fd, b"theirs")

    monkeypatch.setattr(linux, "is_ext4", lambda fd: True)
    monkeypatch.setattr(os, "writev", beside_another)
    monkeypatch.setattr(os, "ftruncate", lambda *args: pytest.fail("It may cut off their bytes."))
    with open("a", "wb") as file, pytest.raises(OSError, match="No space"):
        MOVES.write(file)


def access_list(user):
    """Return a POSIX access list, as Linux stores it, that lets one more user read."""
    anyone = 2**32 - 1
    entries = [(1, 6, anyone), (2, 4, user), (4, 4, anyone), (16, 4, anyone), (32, 0, anyone)]
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)


@pytest.mark.parametrize("own", [None, access_list(7)])
def test_a_replacement_has_the_older_files_access_list_and_not_the_folders(own, folder):
    (folder / "a").touch()
    try:
        os.setxattr(".", "system.posix_acl_default", access_list(12345))
    except (AttributeError, OSError):
        pytest.skip("no access lists here")
    if own:
        os.setxattr("a", "system.posix_acl_access", own)
    solve(1).write("a")
    lists = [os.getxattr("a", name) for name in os.listxattr("a") if "acl" in name]
    assert lists == ([own] if own else [])


def test_a_capability_is_not_handed_on(folder):
    (folder / "a").touch()
    try:
        os.setxattr("a", "security.capability", struct.pack("<5I", 2 << 24, 1 << 13, 0, 0, 0))
    except (AttributeError, OSError):
        pytest.skip("cannot set a capability here")
    solve(0).write("a", "pairs")  # Any byte written would make the kernel drop it.
    assert "security.capability" not in os.listxattr("a")


def test_a_system_whose_count_of_free_blocks_wraps_is_not_believed(folder, monkeypatch):
    system = SimpleNamespace(f_blocks=10**6, f_frsize=4096, f_bavail=0)
    monkeypatch.setattr(os, "statvfs", lambda file: system)
    monkeypatch.setattr(space, "_COUNTS_WRAP", True)
    assert solve(3).write("a") == os.path.getsize("a")


@pytest.mark.once
def test_a_range_of_pages_may_be_too_long_for_len(monkeypatch):
    calls = []
    monkeypatch.setattr(linux, "AVAILABLE", True)
    monkeypatch.setattr(os, "POSIX_FADV_DONTNEED", 4, raising=False)
    monkeypatch.setattr(os, "posix_fadvise", lambda *call: calls.append(call), raising=False)
    linux.drop_pages(0, range(5, sys.maxsize + 10))
    assert calls == [(0, 5, sys.maxsize + 5, 4)]
