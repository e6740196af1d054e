# A board that takes legal moves.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.dict cimport PyDict_Next
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport (
    PyTuple_Check, PyTuple_GET_ITEM, PyTuple_GET_SIZE, PyTuple_New, PyTuple_SET_ITEM
)
from libc.stdint cimport UINT64_MAX, uint8_t, uint32_t, uint64_t

from hanoi_c._basics import Move as _Move


@cython.final
cdef class Board:
    cdef uint32_t[256] top  # of each peg; an empty one shows the floor, disc `discs + 1`
    cdef uint32_t *below
    cdef size_t discs, pegs
    cdef uint32_t forbidden  # has the `pair_bit` of each pair of pegs that no move may have
    cdef readonly uint64_t made, listed, digest
    cdef public uint64_t limit
    cdef public bint stopped

    def __cinit__(self, bytes places not None, uint8_t pegs, forbidden=()):
        cdef size_t disc, peg
        for source, target in forbidden:
            self.forbidden |= pair_bit(source, target)
        self.discs, self.pegs = len(places), pegs
        self.limit = UINT64_MAX
        self.below = <uint32_t *>PyMem_Malloc((self.discs + 1) * sizeof(uint32_t))
        if not self.below:
            raise MemoryError
        for peg in range(256):
            self.top[peg] = self.discs + 1
        for disc in range(self.discs, 0, -1):
            peg = <uint8_t>PyBytes_AS_STRING(places)[disc - 1]
            self.below[disc], self.top[peg] = self.top[peg], disc

    def __dealloc__(self):
        PyMem_Free(self.below)

    cdef inline bint move(self, bint named, size_t disc, size_t source, size_t target) noexcept:
        cdef uint32_t top, under
        if not self.stopped:
            if source - 1 >= self.pegs or target - 1 >= self.pegs:
                return False
            if self.made == self.limit or self.forbidden & pair_bit(source, target):
                return False
            top, under = self.top[source], self.top[target]
            if top >= under or (named and disc != top):  # An empty or the same peg fails here too.
                return False
            self.top[source] = self.below[top]
            self.below[top], self.top[target] = under, top
            self.made += 1
        self.listed += 1
        self.digest = (self.digest * 1000003 + source * 256 + target) & 0xFFFFFFFFFFULL
        return True

    def play(self, moves):
        for move in moves:
            if not self.move_tuple(move):
                return [move]
        return []

    def play_items(self, items, dict known not None, bint takes_integers):
        for item in items:
            key = key_of_item(item)
            if takes_integers and is_row_of_integers(key):
                move = key
            else:
                move = cached(known, key)
            if move is None or not self.move_tuple(move):
                return [item]
            if self.listed % 4096 == 0:
                PyErr_CheckSignals()
        return []

    cdef inline bint move_tuple(self, move) except -1:
        cdef Py_ssize_t size = len(move)
        return self.move(size == 3, cell(move, 0), cell(move, size - 2), cell(move, size - 1))

    def play_rows(self, bytes rows not None, size_t at, size_t width, size_t columns,
                  bint is_signed, bytes pegs not None, size_t disc_shift):
        cdef const uint8_t *row
        cdef const uint8_t *peg_of = pegs
        cdef size_t end = len(rows), size = width * columns, names = len(pegs)
        cdef uint64_t disc, source, target
        cdef uint64_t sign = <uint64_t>is_signed << (8 * width - 1)
        while at + size <= end:
            row = <const uint8_t *>PyBytes_AS_STRING(rows) + at
            disc = little_endian(row, width)
            source = little_endian(row + size - 2 * width, width)
            target = little_endian(row + size - width, width)
            if (disc | source | target) & sign or source >= names or target >= names:
                break
            if not self.move(columns == 3, disc + disc_shift, peg_of[source], peg_of[target]):
                break
            at += size
        return at

    def places(self):
        places = PyBytes_FromStringAndSize(NULL, self.discs)
        cdef size_t disc, peg
        for peg in range(1, self.pegs + 1):
            disc = self.top[peg]
            while disc <= self.discs:
                PyBytes_AS_STRING(places)[disc - 1] = <char>peg
                disc = self.below[disc]
        return places


cdef inline uint32_t pair_bit(size_t source, size_t target) noexcept nogil:
    """Only on three pegs can a move be forbidden, so only their pairs need distinct bits."""
    return 1U << ((4 * source + target) & 31)


cdef object move_type = _Move


cpdef object key_of_item(item):
    kind = type(item)
    if kind is tuple or kind is move_type:
        key = item
    elif kind is str:
        return item
    elif kind is list:
        key = tuple(<list>item)
    elif kind is dict:
        key = key_of_dict(<dict>item)
    else:
        return None
    cdef PyObject *value
    cdef Py_ssize_t i
    for i in range(1 if kind is dict else 0, PyTuple_GET_SIZE(key)):
        value = PyTuple_GET_ITEM(key, i)
        if not (type(<object>value) is int or type(<object>value) is str or <object>value is None):
            return None
    return key


cdef inline tuple key_of_dict(dict item):
    cdef tuple key
    cdef PyObject *name
    cdef PyObject *value
    cdef Py_ssize_t at = 0, filled = 1
    with cython.critical_section(item):
        key = PyTuple_New(1 + 2 * len(item))
        fill_slot(key, 0, dict)
        while filled < len(key) and PyDict_Next(item, &at, &name, &value):
            fill_slot(key, filled, <object>name)
            fill_slot(key, filled + 1, <object>value)
            filled += 2
    if filled < len(key):  # Allocating the tuple may run a finalizer, which may change the dict.
        raise RuntimeError("dictionary changed size during iteration")
    return key


cdef inline void fill_slot(tuple new_tuple, Py_ssize_t i, value) noexcept:
    Py_INCREF(value)
    PyTuple_SET_ITEM(new_tuple, i, value)


cdef inline bint is_row_of_integers(key) noexcept:
    cdef Py_ssize_t i
    if not PyTuple_Check(key) or not 2 <= PyTuple_GET_SIZE(key) <= 3:
        return False
    for i in range(PyTuple_GET_SIZE(key)):
        if type(<object>PyTuple_GET_ITEM(key, i)) is not int:
            return False
    return True


cdef inline uint64_t little_endian(const uint8_t *at, size_t width) noexcept nogil:
    cdef uint64_t value = at[0]
    if width >= 2:
        value |= <uint64_t>at[1] << 8
    if width >= 4:
        value |= <uint64_t>at[2] << 16 | <uint64_t>at[3] << 24
    if width >= 8:
        value |= little_endian(at + 4, 4) << 32
    return value
