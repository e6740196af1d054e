"""Writing to a path: new files, older ones, links and descriptors."""

import errno
import os
import stat
import tempfile
from types import SimpleNamespace

import pytest
from limits import size_limit
from samples import BYTES, MOVES

from hanoi_c import Format, solve

posix = pytest.mark.skipif(os.name != "posix", reason="POSIX files")


@pytest.mark.parametrize("name", ["a.txt", "x" * 255, "원반 moves"])
def test_writing_to_a_path_leaves_only_that_file(name, folder, system):
    for path in name, folder / name, os.fsencode(name):
        assert MOVES.write(path) == len(BYTES)
        assert (os.listdir(), (folder / name).read_bytes()) == ([name], BYTES)


@pytest.mark.once
@pytest.mark.parametrize(
    ("path", "on_posix", "on_windows"),
    [
        ("missing/a", errno.ENOENT, {errno.ENOENT}),
        ("", errno.ENOENT, {errno.ENOENT}),
        (".", errno.EISDIR, {errno.EACCES}),
        ("new/", errno.ENOENT, {errno.ENOENT, errno.EINVAL}),
        ("x" * 300, errno.ENAMETOOLONG, {errno.ENAMETOOLONG, errno.EINVAL}),
    ],
    ids=["no folder", "empty", "a folder", "a new folder", "too long"],
)
def test_a_bad_path_is_named_in_the_error_and_leaves_no_file(path, on_posix, on_windows, folder):
    with pytest.raises(OSError, check=lambda error: error.filename == path) as caught:
        MOVES.write(path)
    assert caught.value.errno in ({on_posix} if os.name == "posix" else on_windows)
    assert not os.listdir()


@posix
def test_a_new_file_follows_the_umask_and_a_replaced_one_keeps_its_mode(folder, system):
    umask = os.umask(0o027)
    try:
        MOVES.write("a")
    finally:
        os.umask(umask)
    assert stat.S_IMODE(os.stat("a").st_mode) == 0o640
    os.chmod("a", 0o705)
    owner = (123, 456) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown("a", *owner)
    solve(1).write("a")
    status = os.stat("a")
    assert (stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid) == (0o705, *owner)


def test_a_file_is_replaced_where_python_has_no_extended_attributes(folder, monkeypatch):
    monkeypatch.delattr(os, "listxattr", raising=False)
    (folder / "a").touch()
    assert MOVES.write("a") == os.path.getsize("a") > 0


def test_extended_attributes_stay(folder):
    (folder / "a").touch()
    try:
        os.setxattr("a", "user.origin", b"class")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    MOVES.write("a")
    assert os.getxattr("a", "user.origin") == b"class"


@posix
def test_a_links_target_is_replaced(folder, system):
    os.mkdir("in")
    os.symlink("../real", "in/link")
    os.symlink("in/link", "link")
    for moves in solve(1), MOVES:  # dangling at first
        moves.write("link")
        assert (folder / "real").read_text() == moves.text()
    assert os.readlink("link") == "in/link"
    os.symlink("loop", "loop")
    with pytest.raises(OSError, check=lambda error: error.errno == errno.ELOOP):
        MOVES.write("loop")


@pytest.mark.parametrize("path", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_descriptor_path_keeps_the_log(path, shell, folder):
    shell(f"ln -s /dev/stdout link; echo old > log; hanoi-c solve 1 -f pairs -o {path} >> log")
    assert (folder / "log").read_text() == "old\n1 3\n"


def test_standard_output_keeps_its_order(shell):
    code = "import hanoi_c; print('a'); hanoi_c.solve(1).write('/dev/stdout', 'pairs'); print('b')"
    assert shell(f'env -u PYTHONUNBUFFERED python -c "{code}"').stdout == b"a\n1 3\nb\n"


def test_a_fifo_is_written_in_place(shell):
    assert shell("mkfifo f; hanoi-c solve 14 -o f & cat f; wait").stdout == BYTES
    assert stat.S_ISFIFO(os.stat("f").st_mode)


def test_a_functions_own_error_names_its_own_file(folder):
    format = Format(lambda move: (folder / "missing").read_text() if move.disc == 20 else "")
    with pytest.raises(FileNotFoundError, match="missing"):
        solve(20).write("a.zst", format)


@pytest.mark.once
def test_free_space_is_checked_for_a_temporary_file_and_without_statvfs(folder, monkeypatch):
    with (
        size_limit(),
        tempfile.NamedTemporaryFile() as file,
        pytest.raises(OSError, match="but only"),
    ):
        solve(60).write(file if hasattr(os, "statvfs") else "a")
    monkeypatch.delattr(os, "statvfs", raising=False)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=10))
    with pytest.raises(OSError, match="but only 10 bytes"):
        MOVES.write("a")
