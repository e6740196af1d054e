# Plays the rows of a table, a column at a time.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.dict cimport PyDict_Next
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_Check, PyTuple_GET_ITEM, PyTuple_GET_SIZE
from cpython.unicode cimport PyUnicode_FromObject
from libc.stdint cimport (
    UINT32_MAX, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
)
from libc.string cimport memcpy, memset, strpbrk

cdef enum:
    CHUNK_ROWS = 256
    MEMO_BITS = 8
    MEMO_SLOTS = 1 << MEMO_BITS
    NOT_WHOLE = -1  # stands for any cell that is not a number from 0 to 2^63 - 1

cdef enum Numbers:  # what the whole numbers in a column are
    NAMES
    IGNORED
    DISCS
    DISCS_FROM_0
    STEPS

cdef tuple NAMES_OF_NUMBERS = ("names", "ignored", "discs", "discs from 0", "steps")


# What some cells say of their move. The parts share one word, so that they are compared at once.
cdef struct Meaning:
    uint64_t parts  # at the offsets below; the disc has the lowest 32 bits
    uint64_t mask  # has ones under each part that the cells give

cdef enum:
    SOURCE_AT = 32
    TARGET_AT = 40
    KIND_AT = 48
    REFUSED_AT = 56


cdef inline bint merge(Meaning *row, Meaning cell) noexcept nogil:
    """Add a cell to a row, and return whether it agrees with the row's other cells."""
    cdef uint64_t conflicts = (row.parts ^ cell.parts) & row.mask & cell.mask
    row.parts |= cell.parts
    row.mask |= cell.mask
    return not (conflicts | cell.parts >> REFUSED_AT)


cdef Meaning meaning_of(tuple parts) except *:
    cdef Meaning meaning = Meaning(0, 0)
    if parts is None:
        return Meaning(1ULL << REFUSED_AT, 0)
    add_part(&meaning, <uint32_t>parts[0], 0, UINT32_MAX)
    add_part(&meaning, <uint8_t>parts[1], SOURCE_AT, 0xFF)
    add_part(&meaning, <uint8_t>parts[2], TARGET_AT, 0xFF)
    add_part(&meaning, <uint8_t>parts[3], KIND_AT, 0xFF)
    return meaning


cdef inline void add_part(Meaning *meaning, uint64_t part, int at, uint64_t bits) noexcept nogil:
    if part:
        meaning.parts |= part << at
        meaning.mask |= bits << at


cdef inline Meaning meaning_of_number(uint64_t number, Numbers numbers) noexcept nogil:
    cdef uint64_t disc = number + (numbers == DISCS_FROM_0)
    if numbers == IGNORED:
        return Meaning(0, 0)
    if not 0 < disc <= UINT32_MAX:
        return Meaning(1ULL << REFUSED_AT, 0)
    return Meaning(disc, UINT32_MAX)


cdef inline size_t slot_of_address(uint64_t address) noexcept nogil:
    return address * 0x9E3779B97F4A7C15ULL >> (64 - MEMO_BITS)  # Fibonacci hashing


cdef inline int64_t integer_from(const char *at, Py_ssize_t width, bint is_signed) noexcept nogil:
    cdef uint16_t two
    cdef uint32_t four
    cdef int64_t eight
    if width == 1:
        return <int64_t><int8_t>at[0] if is_signed else <int64_t><uint8_t>at[0]
    if width == 2:
        memcpy(&two, at, 2)
        return <int64_t><int16_t>two if is_signed else <int64_t>two
    if width == 4:
        memcpy(&four, at, 4)
        return <int64_t><int32_t>four if is_signed else <int64_t>four
    memcpy(&eight, at, 8)
    return eight


@cython.final
cdef class Column:
    cdef list rows  # or None, if the cells are in `view`
    cdef object key
    cdef Py_ssize_t position  # the key, if it is an integer
    cdef list values
    cdef Py_buffer view
    cdef bint is_signed
    cdef Py_ssize_t size

    def __cinit__(self, cells, key=None, list values=None):
        self.key = key
        self.position = clipped(key, NULL) if type(key) is int else -1
        self.values = values
        if type(cells) is list:
            self.rows = cells
            self.size = len(self.rows)
            return
        PyObject_GetBuffer(cells, &self.view, PyBUF_RECORDS_RO)
        if self.view.ndim != 1 or self.view.itemsize not in (1, 2, 4, 8):
            raise TypeError
        self.size = self.view.shape[0]
        self.is_signed = strpbrk(self.view.format, b"bhilq") != NULL

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    def cell(self, Py_ssize_t i):
        if not 0 <= i < self.size:
            raise IndexError
        return self.cell_at(i)

    cdef inline object cell_at(self, Py_ssize_t i):
        if self.rows is None:
            return self.value_of(self.integer_at(i))
        row = self.rows[i]
        if PyTuple_Check(row) and 0 <= self.position < PyTuple_GET_SIZE(row):
            return <object>PyTuple_GET_ITEM(row, self.position)
        if self.key is None:
            return row
        return dict_get(<dict>row, self.key) if type(row) is dict else row[self.key]

    cdef object value_of(self, int64_t integer):
        if self.values is not None:
            return self.values[integer] if integer >= 0 else None
        if self.is_signed:
            return integer
        return <uint64_t>integer

    cdef inline int64_t integer_at(self, Py_ssize_t i) noexcept:
        cdef const char *at = <const char *>self.view.buf + i * self.view.strides[0]
        return integer_from(at, self.view.itemsize, self.is_signed)


@cython.final
@cython.internal
@cython.no_gc
cdef class Reading:
    """One column in one call of `play_columns`, with a memo of the cells that it has seen."""

    cdef Column column
    cdef Numbers numbers
    cdef object meanings
    cdef bint takes_floats
    # A memo's key is an integer from a buffer, or the address of an object that `held` keeps alive.
    cdef uint64_t[MEMO_SLOTS] keys
    cdef Meaning[MEMO_SLOTS] memo
    cdef list held

    def __cinit__(self, Column column not None, numbers, meanings, bint takes_floats):
        self.column = column
        self.numbers = <Numbers><int>NAMES_OF_NUMBERS.index(numbers)
        self.meanings = meanings
        self.takes_floats = takes_floats
        self.held = []

    # These take `count` rows from `start` on, and return how many come before a refused one.

    cdef Py_ssize_t read_integers(self, Py_ssize_t start, Py_ssize_t count,
                                  Meaning *rows) except -1:
        cdef Py_ssize_t i, width = self.column.view.itemsize, stride = self.column.view.strides[0]
        cdef const char *first = <const char *>self.column.view.buf + start * stride
        cdef bint is_signed = self.column.is_signed
        cdef Numbers numbers = self.numbers if self.column.values is None else NAMES
        cdef int64_t integer
        cdef size_t slot
        for i in range(count):
            integer = integer_from(first + i * stride, width, is_signed)
            if numbers != NAMES:
                if integer < 0 or not merge(&rows[i], meaning_of_number(integer, numbers)):
                    return i
                continue
            slot = <uint64_t>integer % MEMO_SLOTS
            if self.keys[slot] != <uint64_t>integer or not self.memo[slot].mask:
                self.remember(slot, integer, self.column.value_of(integer))
            if not merge(&rows[i], self.memo[slot]):
                return i
        return count

    cdef Py_ssize_t read_objects(self, Py_ssize_t start, Py_ssize_t count, Meaning *rows) except -1:
        cdef Py_ssize_t i
        cdef uint64_t address
        cdef size_t slot
        for i in range(count):
            cell = self.column.cell_at(start + i)
            address = <size_t><PyObject *>cell
            slot = slot_of_address(address)
            if self.keys[slot] != address:
                self.remember(slot, address, cell)
            if not merge(&rows[i], self.memo[slot]):
                return i
        return count

    cdef Py_ssize_t count_steps(self, Py_ssize_t start, Py_ssize_t count, first) except -1:
        cdef Column column = self.column
        cdef int64_t step = whole_number(first, False)
        cdef bint is_huge = not 0 <= step < 1LL << 62
        cdef Py_ssize_t i
        for i in range(count):
            if is_huge:
                cell = column.cell_at(start + i)
                if type(cell) is not int or cell != first + i:
                    return i
            elif column.rows is None and column.values is None:
                if column.integer_at(start + i) != step + i:
                    return i
            elif whole_number(column.cell_at(start + i), self.takes_floats) != step + i:
                return i
        return count

    cdef int remember(self, size_t slot, uint64_t key, cell) except -1:
        self.memo[slot] = self.meaning_of_cell(cell)
        self.keys[slot] = key
        self.held.append(cell)
        return 0

    cdef Meaning meaning_of_cell(self, cell) except *:
        if type(cell) is str and self.numbers == NAMES:
            return meaning_of(self.meanings[cell])
        cdef int64_t number = whole_number(cell, self.takes_floats)
        if number != NOT_WHOLE and self.numbers != NAMES:
            return meaning_of_number(number, self.numbers)
        if isinstance(cell, str):
            return meaning_of(self.meanings[PyUnicode_FromObject(cell)])
        if number != NOT_WHOLE:
            return meaning_of(self.meanings[number])
        return meaning_of(None)


cdef int64_t whole_number(cell, bint takes_floats) except -2:
    cdef int overflow
    if type(cell) is not int:
        cell = integer_in(cell, takes_floats)
    return max(PyLong_AsLongLongAndOverflow(cell, &overflow), NOT_WHOLE)  # An overflow gives -1.


cdef object integer_in(cell, bint takes_floats):
    if type(cell) is str:
        return from_digits(<str>cell)
    if takes_floats and isinstance(cell, float) and cell.is_integer():
        return int(cell)
    if type(cell) is bool or not PyIndex_Check(cell):
        return NOT_WHOLE
    try:
        return PyNumber_Index(cell)
    except TypeError:  # A NumPy array has the method, whatever it holds.
        return NOT_WHOLE


cdef int64_t from_digits(str text) noexcept:
    cdef int64_t number = 0
    cdef Py_UCS4 digit
    if not 0 < len(text) <= 18:
        return NOT_WHOLE
    for digit in text:
        if not "0" <= digit <= "9":
            return NOT_WHOLE
        number = 10 * number + <int64_t>digit - 48
    return number


def play_columns(Board board not None, columns, Py_ssize_t start, Py_ssize_t stop, step,
                 bint takes_floats):
    cdef list readings = [
        Reading(column, numbers, meanings, takes_floats) for column, numbers, meanings in columns
    ]
    cdef Reading reading
    cdef Meaning[CHUNK_ROWS] rows
    cdef Py_ssize_t at = start, wanted, count, i
    cdef size_t disc, source, target
    for reading in readings:
        if start < 0 or stop > reading.column.size:
            raise IndexError
    while at < stop:
        wanted = count = min(stop - at, CHUNK_ROWS)
        memset(rows, 0, count * sizeof(Meaning))
        for reading in readings:
            if reading.numbers == STEPS:
                count = reading.count_steps(at, count, step + (at - start))
            elif reading.column.rows is None:
                count = reading.read_integers(at, count, rows)
            else:
                count = reading.read_objects(at, count, rows)
        for i in range(count):
            disc = <uint32_t>rows[i].parts
            source = <uint8_t>(rows[i].parts >> SOURCE_AT)
            target = <uint8_t>(rows[i].parts >> TARGET_AT)
            if not board.move(disc != 0, disc, source, target):
                return at + i
        at += count
        if count < wanted:
            break
    return at


def end_of_run(list rows not None, Py_ssize_t start, names_of):
    first = rows[start]
    kind = type(first)
    cdef bint has_only_a_length = kind is list or isinstance(first, tuple)
    cdef Py_ssize_t size = len(first) if has_only_a_length else 0
    cdef tuple keys = tuple(first) if kind is dict else None
    shape = None if has_only_a_length or kind is dict or kind is str else names_of(first)
    cdef Py_ssize_t i
    for i in range(start + 1, len(rows)):
        row = rows[i]
        if type(row) is not kind:
            return i
        if has_only_a_length:
            if len(row) != size:
                return i
        elif kind is dict:
            if not has_keys(<dict>row, keys):
                return i
        elif kind is not str and names_of(row) != shape:
            return i
    return len(rows)


cdef inline bint has_keys(dict row, tuple keys) except -1:
    cdef PyObject *key
    cdef Py_ssize_t at = 0, same = 0, size = PyTuple_GET_SIZE(keys)
    with cython.critical_section(row):
        if len(row) != size:
            return False
        while same < size and PyDict_Next(row, &at, &key, NULL):
            if key != PyTuple_GET_ITEM(keys, same):  # Comparing addresses runs no Python code.
                break
            same += 1
    return same == size or tuple(row) == keys
