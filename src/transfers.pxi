# A position within the classic transfer, from the number of moves made, and the reverse.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t
from libc.string cimport memset


def transfer_places(Py_ssize_t discs, uint8_t a, uint8_t b, uint8_t c, made):
    cdef bytes number = made.to_bytes((discs + 7) // 8, "little")
    cdef const uint8_t *bits = number
    places = PyBytes_FromStringAndSize(NULL, discs)
    cdef char *peg_of = PyBytes_AS_STRING(places)
    cdef Py_ssize_t i
    for i in range(discs - 1, -1, -1):
        if bits[i // 8] >> i % 8 & 1:
            peg_of[i] = b
            a, c = c, a
        else:
            peg_of[i] = a
            b, c = c, b
    return places


def transfer_progress(bytes places not None, uint8_t a, uint8_t b, uint8_t c):
    cdef const uint8_t *peg_of = places
    number = PyBytes_FromStringAndSize(NULL, (len(places) + 7) // 8)
    cdef uint8_t *bits = <uint8_t *>PyBytes_AS_STRING(number)
    cdef Py_ssize_t i
    memset(bits, 0, len(number))
    for i in range(len(places) - 1, -1, -1):
        if peg_of[i] == a:
            b, c = c, b
        else:
            bits[i // 8] |= 1 << i % 8
            a, c = c, a
    return int.from_bytes(number, "little")
