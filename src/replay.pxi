# Replay: a board that takes legal moves, and a memory of what each record of an answer means.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize, PyBytes_GET_SIZE
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_GET_ITEM
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.number cimport PyNumber_AsSsize_t
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcmp, memcpy

cdef enum:
    LONGEST = 384  # bytes in a record worth remembering
    SLOT_BITS = 14
    PROBES = 4
    MASK = 0xFF


@cython.final
cdef class Board:
    cdef uint32_t[256] top  # of each peg; an empty one shows the floor, disc `discs + 1`
    cdef uint32_t *below
    cdef size_t discs, pegs
    cdef readonly uint64_t made

    def __cinit__(self, bytes places not None, uint8_t pegs):
        cdef size_t disc, peg
        self.discs, self.pegs = len(places), pegs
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
        if source - 1 >= self.pegs or target - 1 >= self.pegs:
            return False
        cdef uint32_t top = self.top[source], under = self.top[target]
        if top >= under or (named and disc != top):  # An empty or the same peg fails here too.
            return False
        self.top[source] = self.below[top]
        self.below[top], self.top[target] = under, top
        self.made += 1
        return True

    def play(self, moves):
        cdef Py_ssize_t size, disc, source, target
        for move in moves:
            try:
                size = len(move)
                if not 2 <= size <= 3:
                    return [move]
                disc, source, target = cell(move, 0), cell(move, size - 2), cell(move, size - 1)
            except (TypeError, LookupError):
                return [move]
            if not self.move(size == 3, disc, source, target):
                return [move]
            if self.made % 4096 == 0:
                PyErr_CheckSignals()
        return []

    def places(self):
        places = PyBytes_FromStringAndSize(NULL, self.discs)
        cdef size_t disc, peg
        for peg in range(1, self.pegs + 1):
            disc = self.top[peg]
            while disc <= self.discs:
                PyBytes_AS_STRING(places)[disc - 1] = <char>peg
                disc = self.below[disc]
        return places


cdef inline Py_ssize_t cell(move, Py_ssize_t i) except? -1:
    # With no exception named, a huge integer is clipped, and so is no disc and no peg.
    return PyNumber_AsSsize_t(move[i], <object>NULL)


@cython.final
@cython.internal
@cython.no_gc
cdef class Meaning:
    cdef object context, following
    cdef bytes key
    cdef bint moves, named
    cdef size_t disc, source, target


cdef inline uint64_t word(const uint8_t *at) noexcept nogil:
    cdef uint64_t value
    memcpy(&value, at, 8)
    return value


cdef inline size_t slot_of(void *context, const uint8_t *key, size_t size) noexcept nogil:
    cdef uint64_t mixed = <size_t>context + size, odd = 0x9E3779B97F4A7C15ULL
    cdef size_t i = 0
    if size < 8:
        for i in range(size):
            mixed = mixed * 257 + key[i]
    else:
        while i + 8 < size:
            mixed = (mixed << 13 | mixed >> 51) + word(key + i) * odd
            i += 8
        mixed = (mixed << 13 | mixed >> 51) + word(key + size - 8) * odd
    return (mixed ^ mixed >> 32) * odd >> (64 - SLOT_BITS)


cdef inline size_t record_size(const uint8_t *at, size_t room, bint brackets) noexcept nogil:
    """Return the bytes up to and with the first stop, or 0 if there is none in `room`."""
    cdef const uint8_t *newline = <const uint8_t *>memchr(at, 10, room)
    cdef size_t i = 0, size = newline + 1 - at if newline else 0
    cdef uint64_t ones = 0x0101010101010101ULL, folded
    if brackets:
        room = size or room
        while i + 8 <= room:  # Skip words with no "]" and no "}", which differ in one bit.
            folded = (word(at + i) | ones * 0x20) ^ ones * 0x7D
            if (folded - ones) & ~folded & ones * 0x80:
                break
            i += 8
        while i < room:
            if at[i] | 0x20 == 0x7D:
                return i + 1
            i += 1
    return size


cdef bint mask(uint8_t *key, size_t size, uint64_t least, uint64_t only) noexcept nogil:
    """Blank out each number from `least` up (if `only` is given, just that one)."""
    cdef size_t i = 0, first
    cdef uint64_t value
    cdef bint masked = False
    while i < size:
        if not 49 <= key[i] <= 57:
            i += 1
            continue
        first, value = i, 0
        while i < size and 48 <= key[i] <= 57:
            value = value * 10 + key[i] - 48
            i += 1
        if i - first <= 18 and value >= least and (only == 0 or value == only):
            masked = True
            while first < i:
                key[first] = MASK
                first += 1
    return masked


@cython.final
cdef class Records:
    cdef list slots

    def __cinit__(self):
        self.slots = [None] * ((1 << SLOT_BITS) + PROBES)

    def learn(self, context, bytes key not None, following, tuple move not None):
        cdef Meaning meaning = Meaning.__new__(Meaning)
        cdef size_t slot, home = slot_of(<void *>context, key, len(key))
        meaning.context, meaning.key, meaning.following = context, key, following
        meaning.moves, meaning.named = len(move) > 0, len(move) == 3
        if move:
            meaning.disc = move[0]
            meaning.source, meaning.target = move[len(move) - 2], move[len(move) - 1]
        with cython.critical_section(self):
            # Newest first; the oldest of the neighbours is forgotten.
            for slot in range(home, home + PROBES):
                meaning, self.slots[slot] = self.slots[slot], meaning
                if meaning is None:
                    break

    cdef inline PyObject *recall(self, void *context, const uint8_t *key, size_t size) noexcept:
        cdef size_t slot, home = slot_of(context, key, size)
        cdef PyObject *found
        for slot in range(home, home + PROBES):
            found = PyList_GET_ITEM(self.slots, slot)
            if found == <PyObject *>None:
                break
            if (<void *>(<Meaning>found).context == context
                    and <size_t>PyBytes_GET_SIZE((<Meaning>found).key) == size
                    and memcmp(PyBytes_AS_STRING((<Meaning>found).key), key, size) == 0):
                return found
        return NULL

    def replay(self, Board board not None, context, bytes data not None, size_t at, tuple cutting):
        cdef size_t fixed, size, end = len(data), lines = 0
        cdef bint brackets
        cdef uint64_t least, first_step
        fixed, brackets, least, first_step = cutting
        cdef const uint8_t *text = data
        cdef uint8_t[LONGEST] key
        cdef PyObject *current = <PyObject *>context
        cdef PyObject *found
        with cython.critical_section(self):
            while True:
                if fixed:
                    size = fixed if fixed <= min(end - at, <size_t>LONGEST) else 0
                else:
                    size = record_size(text + at, min(end - at, <size_t>LONGEST), brackets)
                if size == 0:
                    break
                found = self.recall(current, text + at, size)
                if not found:
                    memcpy(key, text + at, size)
                    if not fixed and mask(key, size, least, first_step and first_step + board.made):
                        found = self.recall(current, key, size)
                    if not found:
                        break
                if (<Meaning>found).moves and not board.move(
                    (<Meaning>found).named, (<Meaning>found).disc,
                    (<Meaning>found).source, (<Meaning>found).target,
                ):
                    memcpy(key, PyBytes_AS_STRING((<Meaning>found).key), size)
                    break
                current = <PyObject *>(<Meaning>found).following
                at += size
                lines += text[at - 1] == 10
            context = <object>current
        return context, at, lines, PyBytes_FromStringAndSize(<char *>key, size)
