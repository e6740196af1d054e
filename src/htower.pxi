# The htower recursion, and the move writer and the iterator that stand on it.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_GET_SIZE, PyTuple_New
from libc.string cimport memcpy, memset

cdef extern from *:
    """
    #ifdef Py_GIL_DISABLED
    #define FREE_THREADED 1
    #else
    #define FREE_THREADED 0
    #endif
    """
    const bint FREE_THREADED

cdef enum:
    TALLEST = 24  # Callers ask for one block at a time.

cdef struct Call:  # What is known of htower(n, a, b).
    const char *line  # its own move
    size_t line_size
    size_t size  # all its moves
    const char *written  # where they stand in the output, once they do

ctypedef Call[4][4] Level


cdef char *htower(int n, int a, int b, Level *calls, char *out) noexcept nogil:
    """Write the moves that take n discs from peg a to peg b, and return where they end."""
    cdef int c = 6 - a - b
    cdef Call *call = &calls[n][a][b]
    if n == 0:
        return out
    if call.written:
        memcpy(out, call.written, call.size)
        return out + call.size
    call.written = out
    out = htower(n - 1, a, c, calls, out)
    memcpy(out, call.line, call.line_size)
    return htower(n - 1, c, b, calls, out + call.line_size)


cdef list prepare(int n, int a, int b, Level *calls, line, bint objects):
    """Fill `calls` for htower(n, a, b), and return the lines that it points into."""
    cdef list lines = []
    cdef Call *call
    cdef int disc, turn, source, target, spare
    if not 0 <= n <= TALLEST:
        raise OverflowError(n)
    memset(calls, 0, (n + 1) * sizeof(Level))
    for disc in range(1, n + 1):
        # Each disc circles the pegs, the other way round than the next larger one.
        source, target = a, (6 - a - b if (n - disc) % 2 else b)
        for turn in range(min(3, 1 << (n - disc))):
            spare = 6 - source - target
            call = &calls[disc][source][target]
            entry = line(disc, source, target)
            lines.append(entry)
            if objects:
                call.line = <const char *>PySequence_Fast_ITEMS(<tuple?>entry)
                call.line_size = PyTuple_GET_SIZE(entry) * sizeof(PyObject *)
            else:
                call.line = PyBytes_AS_STRING(<bytes?>entry)
                call.line_size = PyBytes_GET_SIZE(entry)
            call.size = (calls[disc - 1][source][spare].size + call.line_size
                         + calls[disc - 1][spare][target].size)
            source, target = target, spare
    return lines


def write_moves(int n, int a, int b, line):
    cdef Level[TALLEST + 1] calls
    _lines = prepare(n, a, b, calls, line, False)
    text = PyBytes_FromStringAndSize(NULL, calls[n][a][b].size)
    htower(n, a, b, calls, PyBytes_AS_STRING(text))
    return text


def list_moves(int n, int a, int b, line):
    cdef Level[TALLEST + 1] calls
    _lines = prepare(n, a, b, calls, line, True)
    cdef Py_ssize_t i, count = calls[n][a][b].size // sizeof(PyObject *)
    moves = PyTuple_New(count)
    cdef PyObject **items = PySequence_Fast_ITEMS(moves)
    htower(n, a, b, calls, <char *>items)
    for i in range(count):
        Py_INCREF(<object>items[i])
    return moves


@cython.final
@cython.internal
cdef class MoveIterator:
    cdef object blocks, block
    cdef PyObject **at
    cdef PyObject **end

    def __cinit__(self, blocks):
        self.blocks = iter(blocks)

    def __iter__(self):
        return self

    def __next__(self):
        if FREE_THREADED:  # Even where it locks nothing, the statement costs a tenth of a step.
            with cython.critical_section(self):
                return self.take()
        return self.take()

    cdef inline object take(self):
        cdef PyObject **at = self.at
        if at == self.end:
            return refill(self)
        self.at = at + 1
        return <object>at[0]


cdef object next_block(MoveIterator moves):
    cdef tuple block = ()
    while not block:
        block = <tuple?>next(moves.blocks)
    _finished = moves.block  # Freeing it may run Python code, so that waits until we return.
    moves.at = PySequence_Fast_ITEMS(block) + 1
    moves.end = PySequence_Fast_ITEMS(block) + len(block)
    moves.block = block
    return block[0]


# Called through a pointer, so that it is not inlined and __next__ stays a few instructions.
cdef object (*refill)(MoveIterator)
refill = next_block


def iterate(blocks):
    return MoveIterator(blocks)
