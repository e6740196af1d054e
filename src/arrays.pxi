# What the loops over arrays share. An array is C-contiguous, aligned and in native byte order.

cimport cython
from cpython.buffer cimport PyBUF_ND, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


@cython.final
@cython.internal
cdef class Array:
    """An array's memory, for as long as this object lives."""

    cdef Py_buffer view
    cdef uint8_t *data
    cdef Py_ssize_t rows, width  # `width` is the bytes in each number

    def __cinit__(self, array, bint writable=False):
        PyObject_GetBuffer(array, &self.view, PyBUF_ND | (PyBUF_WRITABLE if writable else 0))
        self.data = <uint8_t *>self.view.buf
        self.rows, self.width = self.view.shape[0], self.view.itemsize

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef int require_rows(self, Py_ssize_t rows) except -1:
        if self.rows != rows:
            raise IndexError(rows)
        return 0


cdef inline uint32_t load(const uint8_t *data, Py_ssize_t width, Py_ssize_t i) noexcept nogil:
    if width == 1:
        return data[i]
    if width == 2:
        return (<const uint16_t *>data)[i]
    return (<const uint32_t *>data)[i]


cdef inline void store(uint8_t *data, Py_ssize_t width, Py_ssize_t i, int value) noexcept nogil:
    if width == 1:
        data[i] = value
    elif width == 2:
        (<uint16_t *>data)[i] = value
    else:
        (<uint32_t *>data)[i] = value


cdef inline void store_move(uint8_t *data, Py_ssize_t width, Py_ssize_t row,
                            int disc, int source, int target) noexcept nogil:
    store(data, width, 3 * row, disc)
    store(data, width, 3 * row + 1, source)
    store(data, width, 3 * row + 2, target)


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static int trailing_zeros(unsigned long long number) {
        unsigned long bit;
        if (_BitScanForward(&bit, (unsigned long)number)) return (int)bit;
        _BitScanForward(&bit, (unsigned long)(number >> 32));
        return (int)bit + 32;
    }
    #else
    #define trailing_zeros __builtin_ctzll
    #endif
    """
    int trailing_zeros(uint64_t nonzero) noexcept nogil
