# Step numbers, written into the holes of a ready-made block.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint32_t
from libc.string cimport memchr, memcpy

cdef enum:
    HOLE = 0xFF  # No UTF-8 text holds this byte.

cdef char[10000][4] QUADS  # "0000" to "9999"


cdef void fill_quads() noexcept nogil:
    cdef int number
    for number in range(10000):
        QUADS[number][0] = 48 + number // 1000
        QUADS[number][1] = 48 + number // 100 % 10
        QUADS[number][2] = 48 + number // 10 % 10
        QUADS[number][3] = 48 + number % 10


fill_quads()


@cython.final
cdef class Numbering:
    cdef bytes block
    cdef bytes holes  # where each starts, as uint32_t
    cdef Py_ssize_t lines
    cdef int width, fields

    def __cinit__(self, bytes block not None, int width, int fields):
        cdef const char *text = block
        cdef const char *end = text + len(block)
        cdef const char *at = text
        cdef Py_ssize_t i
        self.block, self.width, self.fields = block, width, fields
        self.lines = block.count(HOLE) // width // fields
        self.holes = PyBytes_FromStringAndSize(NULL, self.lines * fields * sizeof(uint32_t))
        cdef uint32_t *holes = <uint32_t *>PyBytes_AS_STRING(self.holes)
        for i in range(self.lines * fields):
            at = <const char *>memchr(at, HOLE, end - at)
            if not at or end - at < width:  # The block has a stray byte that looks like a hole.
                raise IndexError(i)
            holes[i] = at - text
            at += width

    def stamp(self, uint32_t first):
        text = PyBytes_FromStringAndSize(NULL, len(self.block))
        cdef char *out = PyBytes_AS_STRING(text)
        cdef const uint32_t *holes = <uint32_t *>PyBytes_AS_STRING(self.holes)
        cdef const char *block = self.block
        cdef Py_ssize_t field, size = len(self.block)
        with nogil:
            memcpy(out, block, size)
            for field in range(self.fields):
                stamp(out, holes + field, self.fields, self.lines, self.width, first)
        return text


cdef void stamp(char *out, const uint32_t *holes, Py_ssize_t stride, Py_ssize_t lines,
                int width, uint32_t number) noexcept nogil:
    """Write the last `width` digits of number, number + 1, ... into every `stride`-th hole."""
    cdef char[8] digits
    cdef uint32_t head
    cdef Py_ssize_t i, low, run
    cdef char *hole
    while lines:
        low = number % 10000
        run = min(lines, 10000 - low)
        memcpy(digits, QUADS[number // 10000 % 10000], 4)
        memcpy(digits + 4, QUADS[low], 4)
        memcpy(&head, digits + 8 - max(width, 4), 4)
        if width < 4:
            for i in range(run):
                memcpy(out + holes[i * stride], &QUADS[low + i][4 - width], width)
        else:
            for i in range(run):  # Two stores a number; the second may overlap the first.
                hole = out + holes[i * stride]
                memcpy(hole, &head, 4)
                memcpy(hole + width - 4, QUADS[low + i], 4)
        holes += run * stride
        lines -= run
        number += run
