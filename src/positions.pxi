# One position: its legal moves, the position after a move, and its text.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr, memcpy, memset, strlen

from hanoi_c._basics import Move as _Move

cdef enum:
    MOST_CACHED_MOVES = 1 << 14

cdef dict cached_moves = {}  # Finding a move takes a quarter as long as making it.


cdef inline Py_ssize_t top_disc(bytes places, int peg) noexcept:
    """Return the smallest disc on a peg. An empty one shows the floor, disc `discs + 1`."""
    cdef const char *first = PyBytes_AS_STRING(places)
    cdef const char *found = <const char *>memchr(first, peg, len(places))
    return (found - first if found else len(places)) + 1


def legal_moves(bytes places not None, uint8_t pegs, allowed):
    cdef Py_ssize_t[256] top
    cdef int peg, source, target
    cdef list moves = []
    for peg in range(1, pegs + 1):
        top[peg] = top_disc(places, peg)
    for source in range(1, pegs + 1):
        for target in range(1, pegs + 1):
            if top[source] < top[target] and is_among(allowed, source, target):
                moves.append(cached_move(top[source], source, target))
    return moves


cdef inline bint is_among(allowed, Py_ssize_t source, Py_ssize_t target) except -1:
    return allowed is None or (source, target) in allowed


cdef inline object cached_move(uint64_t disc, int source, int target):
    cdef object key = disc << 16 | source << 8 | target
    move = dict_get(cached_moves, key)
    if move is None:
        if len(cached_moves) >= MOST_CACHED_MOVES:
            cached_moves.clear()
        move = _Move(disc, source, target)
        cached_moves[key] = move
    return move


def places_after(bytes places not None, uint8_t pegs, allowed, move):
    cdef Py_ssize_t size = len(move)
    if not 2 <= size <= 3:
        return None
    cdef Py_ssize_t named_disc = cell(move, 0)
    cdef Py_ssize_t source = cell(move, size - 2)
    cdef Py_ssize_t target = cell(move, size - 1)
    if not (1 <= source <= pegs and 1 <= target <= pegs and is_among(allowed, source, target)):
        return None
    cdef Py_ssize_t disc = top_disc(places, source)
    if disc >= top_disc(places, target) or (size == 3 and named_disc != disc):
        return None
    # Given the bytes to copy, Python would return a shared object for a single one.
    after = PyBytes_FromStringAndSize(NULL, len(places))
    memcpy(PyBytes_AS_STRING(after), PyBytes_AS_STRING(places), len(places))
    PyBytes_AS_STRING(after)[disc - 1] = <char>target
    return after


def position_text(bytes places not None, uint8_t pegs):
    cdef const uint8_t *peg_of = places
    cdef size_t[256] sizes  # of the text between each peg's brackets
    cdef char *fronts[256]  # A peg's text is written backwards, from its smallest disc.
    cdef size_t disc, discs = len(places), size = 0
    cdef int peg
    memset(sizes, 0, sizeof(sizes))
    for disc in range(1, discs + 1):
        peg = peg_of[disc - 1]
        if not 1 <= peg <= pegs:
            raise IndexError(peg)
        sizes[peg] += count_digits(disc) + (2 if sizes[peg] else 0)
    for peg in range(1, pegs + 1):
        size += sizes[peg] + 4
    text = PyBytes_FromStringAndSize(NULL, size)
    cdef char *out = PyBytes_AS_STRING(text)
    for peg in range(1, pegs + 1):
        out = put(out, b"[[" if peg == 1 else b", [") + sizes[peg]
        fronts[peg] = out
        out = put(out, b"]")
    put(out, b"]")
    for disc in range(1, discs + 1):
        peg = peg_of[disc - 1]
        fronts[peg] = prepend_disc(fronts[peg], disc)
    return PyUnicode_DecodeASCII(PyBytes_AS_STRING(text), size, NULL)


cdef inline size_t count_digits(size_t number) noexcept:
    cdef size_t digits = 1
    while number >= 10:
        number //= 10
        digits += 1
    return digits


cdef inline char *put(char *out, const char *text) noexcept:
    """Copy a text without its NUL, and return where it ends."""
    memcpy(out, text, strlen(text))
    return out + strlen(text)


cdef inline char *prepend_disc(char *front, size_t disc) noexcept:
    """Write a disc before the rest of its peg's list, and return where that now starts."""
    if front[0] != c"]":
        front -= 2
        put(front, b", ")
    while disc:
        front -= 1
        front[0] = c"0" + disc % 10
        disc //= 10
    return front
