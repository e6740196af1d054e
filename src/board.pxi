# A board that takes legal moves.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport UINT64_MAX, uint8_t, uint32_t, uint64_t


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

    cdef inline bint move_tuple(self, move) except -1:
        cdef Py_ssize_t size = len(move)
        return self.move(size == 3, cell(move, 0), cell(move, size - 2), cell(move, size - 1))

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
