"""All that only Linux has. Each function declines where it cannot help, and callers go on."""

from __future__ import annotations

import os
import sys
from functools import cache
from itertools import accumulate, chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes
    from collections.abc import Sequence

AVAILABLE = sys.platform == "linux"

_ACCESS_LIST = "system.posix_acl_access"
_FALLOC_FL_KEEP_SIZE = 1
_PIPE_SIZE = 1 << 20  # the most that is granted without privilege
_HUGE_PAGE = 2 << 20
_ARENA = 16 << 20
_PIECES_PER_ARENA = 20_000
_IOVEC = 16  # bytes in an address and a length
_PIECES_PER_CALL = 256  # A pipe has no more slots than this.


def unnamed_file(folder: str, mode: int) -> int | None:
    """Open a file that disappears with the process, unless `name_file` is called."""
    if not AVAILABLE or not os.path.isdir("/proc/self/fd"):
        return None
    try:
        return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    except OSError:
        return None


def name_file(fd: int, path: str) -> None:
    """Link an unnamed file to an absolute path."""
    # Only with a dst_dir_fd, which an absolute path ignores, does Python follow the link.
    os.link(f"/proc/self/fd/{fd}", path, dst_dir_fd=fd)


def copy_attributes(path: str, fd: int) -> None:
    """Give a file another's access list and other extended attributes, as far as allowed."""
    if AVAILABLE:
        try:
            names = os.listxattr(path)
            if _ACCESS_LIST in set(os.listxattr(fd)) - set(names):
                os.removexattr(fd, _ACCESS_LIST)  # inherited from the folder
            wanted = set(names) - {"security.capability"}
            # The access list goes first, for the first refusal ends the copying.
            for name in sorted(wanted, key=lambda name: not name.startswith("system.")):
                os.setxattr(fd, name, os.getxattr(path, name))
        except OSError:
            pass


@cache
def _libc() -> ctypes.CDLL:
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    libc.vmsplice.argtypes = ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_uint
    libc.vmsplice.restype = ctypes.c_ssize_t
    libc.fallocate.argtypes = ctypes.c_int, ctypes.c_int, ctypes.c_int64, ctypes.c_int64
    return libc


def _has_libc() -> bool:
    """Return whether libc can be called as declared, with 64-bit offsets."""
    try:
        return AVAILABLE and sys.maxsize > 2**32 and bool(_libc())
    except (ImportError, OSError, AttributeError):  # a Python without ctypes, or a static one
        return False


def reserve(fd: int, offset: int, size: int) -> None:
    """Allocate a file's blocks ahead of a write, which makes it faster; its size stays."""
    if _has_libc():
        _libc().fallocate(fd, _FALLOC_FL_KEEP_SIZE, offset, size)


def widen(fd: int) -> None:
    """Let a pipe hold more, so that its two ends wait less for each other."""
    if AVAILABLE:
        import fcntl

        try:
            if fcntl.fcntl(fd, fcntl.F_GETPIPE_SZ) < _PIPE_SIZE:
                fcntl.fcntl(fd, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        except OSError:
            pass


def lender(fd: int) -> Lender | None:
    """Return a pipe's `Lender`."""
    return Lender(fd) if _has_libc() else None


class Lender:
    """Gives a pipe the pages of repeated pieces by vmsplice, so that only the reader copies.

    The reader may look long after we have returned. So each piece is copied once into a mapping
    of its own kind, which is never overwritten and is released only by munmap.
    """

    def __init__(self, fd: int) -> None:
        self._fd = fd
        self._addresses: dict[int, int] = {}  # by the id of a piece
        self._pieces: list[bytes] = []  # keeps those ids from being reused
        self._room = 0

    def _new_arena(self, size: int) -> None:
        import ctypes
        import mmap

        self._arena = mmap.mmap(-1, size + _HUGE_PAGE, flags=mmap.MAP_PRIVATE)
        try:
            self._arena.madvise(mmap.MADV_HUGEPAGE)  # A third faster, where it is granted.
        except OSError:
            pass
        self._base = ctypes.addressof(ctypes.c_char.from_buffer(self._arena))
        self._arena.seek(-self._base % _HUGE_PAGE)
        self._addresses, self._pieces, self._room = {}, [], size

    def _place(self, pieces: Sequence[bytes]) -> None:
        """Copy into the arena each piece that is not there yet."""
        by_id = dict(zip(map(id, pieces), pieces, strict=True))
        needed = sum(len(by_id[key]) for key in by_id.keys() - self._addresses.keys())
        if needed > self._room or len(self._pieces) > _PIECES_PER_ARENA:
            self._new_arena(max(_ARENA, sum(map(len, by_id.values()))))
        for key in by_id.keys() - self._addresses.keys():
            self._addresses[key] = self._base + self._arena.tell()
            self._pieces.append(by_id[key])
            self._room -= self._arena.write(by_id[key])

    def lend(self, pieces: Sequence[bytes]) -> int:
        """Send pieces, and return the bytes sent: all, unless the system call fails."""
        import ctypes
        from bisect import bisect

        self._place(pieces)
        addresses = [*map(self._addresses.__getitem__, map(id, pieces))]
        ends = [*accumulate(map(len, pieces))]
        vectors = (ctypes.c_size_t * (2 * len(pieces)))()
        vectors[:] = [*chain(*zip(addresses, map(len, pieces), strict=True))]
        vmsplice, first, sent = _libc().vmsplice, ctypes.addressof(vectors), 0
        while sent < ends[-1]:
            i = bisect(ends, sent)  # The first piece not wholly sent is cut to what is left.
            vectors[2 * i + 1] = left = ends[i] - sent
            vectors[2 * i] = addresses[i] + len(pieces[i]) - left
            offered = min(len(pieces) - i, _PIECES_PER_CALL)
            count = vmsplice(self._fd, first + _IOVEC * i, offered, 0)
            if count <= 0:
                break
            sent += count
        return sent
