# A memory of what each record of an answer means.

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

cdef enum:
    LONGEST = 384  # bytes in a record worth remembering
    SLOT_BITS = 14
    PROBES = 8
    MASK = 0xFF
    MASKED_DIGITS = 18
    BRACE = 0x7D  # "}", which differs from "]" in the bit 0x20


@cython.final
@cython.internal
@cython.no_gc
cdef class Meaning:
    cdef object context, following
    cdef bint moves, named
    cdef uint32_t disc, source, target
    cdef size_t size
    cdef uint8_t[LONGEST] key

    cdef inline bint play(self, Board board) noexcept:
        return not self.moves or board.move(self.named, self.disc, self.source, self.target)


cdef inline uint64_t word(const uint8_t *at) noexcept nogil:
    cdef uint64_t value
    memcpy(&value, at, 8)
    return value


cdef inline size_t record_size(const uint8_t *text, uint8_t stop) noexcept nogil:
    """Return the bytes up to and with the stop, or 0 if there is none among the LONGEST."""
    cdef uint8_t fold = 0x20 if stop == BRACE else 0
    cdef uint64_t ones = 0x0101010101010101ULL, newlines, stops
    cdef size_t i
    for i in range(0, LONGEST, 8):  # Pass over each word in which no byte becomes zero.
        newlines = word(text + i) ^ ones * 10
        stops = (word(text + i) | ones * fold) ^ ones * stop
        if ((newlines - ones) & ~newlines | (stops - ones) & ~stops) & ones * 0x80:
            while text[i] != 10 and text[i] | fold != stop:
                i += 1
            return i + 1
    for i in range(LONGEST if stop == BRACE else 0):
        if text[i] == 44 or text[i] == 59:  # "," or ";"
            return i + 1
    for i in range(LONGEST if stop == BRACE else 0):
        if text[i] == 32 or text[i] == 9:
            return i + 1
    return 0


# A key is read in whole words: the last overlaps the one before it, or is cut to the key's size.
cdef inline uint64_t last_word(const uint8_t *key, size_t size) noexcept nogil:
    cdef const uint8_t *keep = b"\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0\0\0\0"
    return word(key + size - 8) if size >= 8 else word(key) & word(keep + 8 - size)


cdef inline size_t slot_of(PyObject *context, const uint8_t *key, size_t size) noexcept nogil:
    cdef uint64_t mixed = last_word(key, size), odd = 0x9E3779B97F4A7C15ULL
    cdef size_t i = 8
    while i < size:
        mixed = (mixed << 19 | mixed >> 45) ^ word(key + i - 8) * odd
        i += 8
    mixed = (mixed ^ <size_t>context) * odd
    return (mixed ^ mixed >> 32) * odd >> (64 - SLOT_BITS)


cdef inline bint same(const uint8_t *one, const uint8_t *other, size_t size) noexcept nogil:
    cdef size_t i = 8
    while i < size:
        if word(one + i - 8) != word(other + i - 8):
            return False
        i += 8
    return last_word(one, size) == last_word(other, size)


cdef inline size_t mask(uint8_t *key, size_t i, size_t size,
                        int64_t least, int64_t only) noexcept nogil:
    """Blank out the next number that `Records.replay` says to; return its end, or 0."""
    cdef size_t first, digit
    cdef int64_t value
    cdef bint large
    while i < size:
        if not 49 <= key[i] <= 57:
            i += 1
            continue
        first, value = i, 0
        while i < size and 48 <= key[i] <= 57:
            i += 1
        large = i - first > MASKED_DIGITS
        if large:
            first = i - MASKED_DIGITS
        for digit in range(first, i):
            value = value * 10 + (key[digit] - 48)
        if (large or value >= least) and (only < 0 or value == only):
            memset(key + first, MASK, i - first)
            return i
    return 0


@cython.final
cdef class Records:
    cdef list slots
    cdef size_t evicted

    def __cinit__(self):
        self.slots = [None] * ((1 << SLOT_BITS) + PROBES)

    def learn(self, context, bytes key not None, following, tuple move not None):
        cdef Meaning meaning = Meaning.__new__(Meaning)
        meaning.size = min(len(key), LONGEST)
        memcpy(meaning.key, <char *>key, meaning.size)
        cdef size_t slot, home = slot_of(<PyObject *>context, meaning.key, meaning.size)
        meaning.context, meaning.following = context, following
        meaning.moves, meaning.named = len(move) > 0, len(move) == 3
        if move:
            meaning.disc = move[0]
            meaning.source, meaning.target = move[len(move) - 2], move[len(move) - 1]
        with cython.critical_section(self):
            for slot in range(home, home + PROBES):
                if self.slots[slot] is None:
                    break
            else:  # By turns, so that two busy records do not keep evicting each other.
                self.evicted += 1
                slot = home + self.evicted % PROBES
            self.slots[slot] = meaning

    def replay(self, Board board not None, context, bytes data not None, size_t at, tuple cutting):
        cdef size_t fixed, size, masked, end = len(data), lines = 0
        cdef uint8_t stop
        cdef int64_t least, first_step, step
        fixed, stop, least, first_step = cutting
        cdef const uint8_t *text = data
        cdef const uint8_t *key
        cdef uint8_t[LONGEST] copy
        cdef PyObject **slots = PySequence_Fast_ITEMS(self.slots)
        cdef PyObject *current = <PyObject *>context
        cdef PyObject *found
        with cython.critical_section(self):
            while True:
                key = text + at
                if end - at < LONGEST:
                    key = <uint8_t *>memcpy(memset(copy, 0, LONGEST), key, end - at)
                if fixed:
                    size = fixed if fixed <= min(end - at, LONGEST) else 0
                else:
                    size = record_size(key, stop)
                found, masked = recall(slots, current, key, size), 0
                if not found and least:
                    key = <uint8_t *>memcpy(copy, text + at, size)
                    step = first_step + <int64_t>board.made if first_step >= 0 else -1
                    while not found:
                        masked = mask(copy, masked, size, least, step)
                        if not masked:
                            break
                        found = recall(slots, current, key, size)
                if not found or not size or not (<Meaning>found).play(board):
                    break
                at += size
                lines += text[at - 1] == 10
                if not masked and current == <PyObject *>(<Meaning>found).following:
                    at += repeat(slots, board, current, text + at, end - at, size, &lines)
                current = <PyObject *>(<Meaning>found).following
            context = <object>current
        return context, at, lines, PyBytes_FromStringAndSize(<char *>key, size)


cdef inline PyObject *recall(PyObject **slots, PyObject *context,
                             const uint8_t *key, size_t size) noexcept:
    cdef PyObject *found
    cdef size_t probe
    slots += slot_of(context, key, size)
    for probe in range(PROBES):
        found = slots[probe]
        if found == <PyObject *>None:
            break
        if (<PyObject *>(<Meaning>found).context == context and (<Meaning>found).size == size
                and same((<Meaning>found).key, key, size)):
            return found
    return NULL


cdef size_t repeat(PyObject **slots, Board board, PyObject *context, const uint8_t *text,
                   size_t room, size_t size, size_t *lines) noexcept:
    """Play records on the guess that their size and context stay the same; return their bytes.

    Then no look-up waits for the one before it, which doubles the speed.
    """
    cdef PyObject *found
    cdef size_t at = 0, newlines = 0
    while room - at >= LONGEST:
        found = recall(slots, context, text + at, size)
        if (not found or <PyObject *>(<Meaning>found).following != context
                or not (<Meaning>found).play(board)):
            break
        at += size
        newlines += text[at - 1] == 10
    lines[0] += newlines
    return at
