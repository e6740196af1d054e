# A cache from a line of an answer to its move.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.object cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memset

cdef enum:
    LONGEST = 384  # bytes in a key worth caching
    MOST_STOPS = 16  # in a key
    SLOT_BITS = 14
    PROBES = 8
    BLANK = 0xFF
    ANY_DISC = 0xFE
    LONGEST_DISC = 6  # digits
    NEWLINE = 10
    ZERO = 48
    NINE = 57


@cython.final
@cython.internal
@cython.no_gc
cdef class Entry:
    cdef object context
    cdef bint named, numbered
    cdef uint32_t disc, source, target
    cdef size_t key_size, size, lines
    cdef size_t disc_at, disc_width  # of the digits that are masked in the key
    cdef uint8_t[LONGEST] key


cdef struct Step:  # a decimal counter, whose digits end where the array does
    uint8_t[LONGEST] digits
    size_t size


cdef inline const uint8_t *digits_of(Step *step) noexcept nogil:
    return &step.digits[0] + LONGEST - step.size


cdef inline void count_up(Step *step) noexcept nogil:
    cdef size_t place = 1
    while place <= step.size and step.digits[LONGEST - place] == NINE:
        step.digits[LONGEST - place] = ZERO
        place += 1
    if place <= step.size:
        step.digits[LONGEST - place] += 1
    elif place <= LONGEST:
        step.digits[LONGEST - place], step.size = ZERO + 1, place


cdef inline void blank(uint8_t *key, size_t size, const uint8_t *step, size_t width) noexcept nogil:
    """Blank out each number that is the step, but not the zeros that pad it."""
    cdef size_t at = 0, first, matched
    while at < size:
        if not ZERO < key[at] <= NINE:
            at += 1
            continue
        first, matched = at, 0
        while at < size and ZERO <= key[at] <= NINE:
            matched += at - first < width and key[at] == step[at - first]
            at += 1
        if at - first == matched == width:
            memset(key + first, BLANK, width)


cdef inline bint mask_disc(uint8_t *key, size_t size) noexcept nogil:
    """Mask the first number of two or more digits, and return whether there was one."""
    cdef size_t at = 0, first
    while at < size:
        if not ZERO < key[at] <= NINE:
            at += 1
            continue
        first = at
        while at < size and ZERO <= key[at] <= NINE:
            at += 1
        if 2 <= at - first <= LONGEST_DISC:
            memset(key + first, ANY_DISC, at - first)
            return True
    return False


cdef inline size_t disc_of(PyObject *entry, const uint8_t *text) noexcept:
    cdef size_t i, number = 0
    for i in range((<Entry>entry).disc_width):
        number = 10 * number + text[(<Entry>entry).disc_at + i] - ZERO
    return (<Entry>entry).disc + number


cdef inline uint64_t word(const uint8_t *at) noexcept nogil:
    cdef uint64_t value
    memcpy(&value, at, 8)
    return value


cdef inline uint64_t turned(uint64_t value, int bits) noexcept nogil:
    return value << bits | value >> (64 - bits)


cdef inline uint64_t differ(const uint8_t *one, const uint8_t *other, size_t at) noexcept nogil:
    return word(one + at) ^ word(other + at)


cdef inline size_t past_stop(const uint8_t *text, size_t at, size_t end,
                             uint8_t stop) noexcept nogil:
    """Return the offset after the next stop or newline, or 0 if there is none before the end."""
    cdef uint64_t ones = 0x0101010101010101ULL, newlines, stops
    while at + 8 <= end:  # Pass over each word in which no byte becomes zero.
        newlines = word(text + at) ^ (ones * NEWLINE)
        stops = word(text + at) ^ (ones * stop)
        if (((newlines - ones) & ~newlines) | ((stops - ones) & ~stops)) & (ones * 0x80):
            break
        at += 8
    while at < end:
        at += 1
        if text[at - 1] == NEWLINE or text[at - 1] == stop:
            return at
    return 0


# A key is read in whole words, of which the last overlaps the one before it.
cdef inline uint64_t last_word(const uint8_t *key, size_t size) noexcept nogil:
    cdef uint32_t head, tail
    if size >= 8:
        return word(key + size - 8)
    if size < 4:
        return key[0] | key[size // 2] << 8 | key[size - 1] << 16
    memcpy(&head, key, 4)
    memcpy(&tail, key + size - 4, 4)
    return <uint64_t>head << 32 | tail


cdef inline size_t slot_of(PyObject *context, const uint8_t *key, size_t size) noexcept nogil:
    cdef uint64_t mixed = last_word(key, size), odd = 0x9E3779B97F4A7C15ULL
    cdef size_t i = 8
    if 16 < size <= 32:  # Most lines are this long, and need no loop.
        mixed += turned(word(key + size - 16), 13) + turned(word(key + 8), 26)
        mixed += turned(word(key), 39)
    else:
        while i < size:
            mixed = turned(mixed, 19) ^ (word(key + i - 8) * odd)
            i += 8
    return ((mixed ^ (mixed >> 32) ^ <size_t>context) * odd) >> (64 - SLOT_BITS)


cdef inline bint same(const uint8_t *one, const uint8_t *other, size_t size) noexcept nogil:
    cdef size_t i = 8
    if 16 < size <= 32:
        return not (differ(one, other, 0) | differ(one, other, 8)
                    | differ(one, other, size - 16) | differ(one, other, size - 8))
    while i < size:
        if differ(one, other, i - 8):
            return False
        i += 8
    return last_word(one, size) == last_word(other, size)


cdef inline bint holds(PyObject *entry, PyObject *context,
                       const uint8_t *key, size_t size) noexcept:
    return (<PyObject *>(<Entry>entry).context == context
            and (<Entry>entry).key_size == size and same((<Entry>entry).key, key, size))


cdef inline PyObject *find(PyObject **slots, PyObject *context,
                           const uint8_t *key, size_t size) noexcept:
    cdef size_t probe
    slots += slot_of(context, key, size)
    for probe in range(PROBES):
        if slots[probe] == <PyObject *>None:
            break
        if holds(slots[probe], context, key, size):
            return slots[probe]
    return NULL


cdef inline PyObject *look_up(PyObject **slots, PyObject *context,
                              const uint8_t *text, size_t size, Step *step) noexcept:
    cdef uint8_t[LONGEST] copy
    cdef const uint8_t *key = text
    if step.size:
        key = <uint8_t *>memcpy(copy, text, size)
        blank(copy, size, digits_of(step), step.size)
    return find(slots, context, key, size)


cdef PyObject *look_up_any_disc(PyObject **slots, PyObject *context,
                                const uint8_t *text, size_t size, Step *step) noexcept:
    cdef uint8_t[LONGEST] key
    memcpy(key, text, size)
    if step.size:
        blank(key, size, digits_of(step), step.size)
    return find(slots, context, key, size) if mask_disc(key, size) else NULL


cdef PyObject *search(PyObject **slots, PyObject *context,
                      const uint8_t *text, size_t room, uint8_t stop, Step *step) noexcept:
    """Try the text up to each stop in turn."""
    cdef PyObject *found = NULL
    cdef size_t size = 0
    for _ in range(MOST_STOPS):
        size = past_stop(text, size, min(room, LONGEST), stop)
        if size:
            found = look_up(slots, context, text, size, step)
        if size and not found:
            found = look_up_any_disc(slots, context, text, size, step)
        if found or not size:
            break
    return found


@cython.final
cdef class LineCache:
    cdef list slots
    cdef size_t evicted

    def __cinit__(self):
        self.slots = [None] * ((1 << SLOT_BITS) + PROBES)

    @staticmethod
    def blanked(bytes record not None, bytes step not None):
        key = PyBytes_FromStringAndSize(NULL, len(record))
        memcpy(PyBytes_AS_STRING(key), <char *>record, len(record))
        blank(<uint8_t *>PyBytes_AS_STRING(key), len(record), step, len(step))
        return key

    @staticmethod
    def with_any_disc(bytes record not None):
        key = PyBytes_FromStringAndSize(NULL, len(record))
        memcpy(PyBytes_AS_STRING(key), <char *>record, len(record))
        mask_disc(<uint8_t *>PyBytes_AS_STRING(key), len(record))
        return key

    def add(self, context, bytes key not None, size_t size, tuple move not None):
        if not 0 < size <= <size_t>len(key) <= LONGEST:
            return
        cdef Entry entry = Entry.__new__(Entry)
        entry.context, entry.key_size, entry.size = context, len(key), size
        memcpy(entry.key, <char *>key, len(key))
        entry.lines = key.count(NEWLINE, 0, size)
        entry.numbered = memchr(entry.key, BLANK, len(key)) != NULL
        if ANY_DISC in key:
            entry.disc_at = key.find(ANY_DISC)
            entry.disc_width = key.rfind(ANY_DISC) + 1 - entry.disc_at
        entry.named, entry.disc = len(move) == 3, move[0]
        entry.source, entry.target = move[len(move) - 2], move[len(move) - 1]
        cdef size_t slot, home = slot_of(<PyObject *>context, entry.key, len(key))
        with cython.critical_section(self):
            for slot in range(home, home + PROBES):
                known = self.slots[slot]
                if known is None or holds(<PyObject *>known, <PyObject *>context, key, len(key)):
                    break
            else:  # By turns, so that two busy records do not keep evicting each other.
                self.evicted += 1
                slot = home + self.evicted % PROBES
            self.slots[slot] = entry

    def play(self, Board board not None, context, bytes data not None, size_t at, size_t end,
             uint8_t stop, bytes step not None):
        cdef const uint8_t *text = data
        cdef PyObject **slots = PySequence_Fast_ITEMS(self.slots)
        cdef PyObject *found
        cdef size_t key_size, size, lines = 0, steps = 0
        cdef Step due
        due.size = min(len(step), LONGEST)
        memcpy(<uint8_t *>digits_of(&due), <char *>step, due.size)
        end = min(end, <size_t>len(data))
        with cython.critical_section(self):
            while at < end:
                found = search(slots, <PyObject *>context, text + at, end - at, stop, &due)
                if not found:
                    break
                # Guess that the sizes stay the same. Then no look-up waits for the one before it.
                key_size, size = (<Entry>found).key_size, (<Entry>found).size
                while found and (<Entry>found).size == size:
                    if not board.move((<Entry>found).named, disc_of(found, text + at),
                                      (<Entry>found).source, (<Entry>found).target):
                        end = at
                        break
                    at += size
                    lines += (<Entry>found).lines
                    if (<Entry>found).numbered:
                        count_up(&due)
                        steps += 1
                    if end - at < key_size:
                        break
                    found = look_up(slots, <PyObject *>context, text + at, key_size, &due)
        return at, lines, steps
