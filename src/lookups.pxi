# Many moves or positions at once, from a chain of towers.

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

cdef struct Link:
    uint64_t first  # the index of this link's first move
    uint64_t skipped  # the tower's moves before that one
    Tower tower
    Itineraries *itineraries  # NULL, unless the tower is restricted


@cython.final
@cython.internal
cdef class Chain:
    cdef tuple spans  # The towers point into these.
    cdef Link *links
    cdef Py_ssize_t count
    cdef Itineraries *itineraries  # All the restricted towers of a chain allow the same moves.

    def __cinit__(self, spans, first):
        cdef Py_ssize_t i
        self.spans = tuple(spans)
        self.count = len(self.spans)
        self.links = <Link *>PyMem_Calloc(self.count, sizeof(Link))
        if not self.links:
            raise MemoryError
        for i, (tower, start, stop) in enumerate(self.spans):
            self.links[i].first = first
            self.links[i].skipped = start
            self.links[i].tower = read_tower(tower)
            _, _, _, _, _, allowed = tower
            if allowed is not None:
                self.links[i].itineraries = self.itineraries_for(allowed)
            first += stop - start

    cdef Itineraries *itineraries_for(self, allowed) except NULL:
        if not self.itineraries:
            self.itineraries = <Itineraries *>PyMem_Calloc(HIGHEST_RANK + 1, sizeof(Itineraries))
            if not self.itineraries:
                raise MemoryError
            fill_itineraries(self.itineraries, HIGHEST_RANK, allowed)
        return self.itineraries

    def __dealloc__(self):
        PyMem_Free(self.links)
        PyMem_Free(self.itineraries)


cdef inline const Link *link_at(const Link *links, Py_ssize_t count, uint64_t k) noexcept nogil:
    """Bisect, with no branch that depends on `k`."""
    cdef Py_ssize_t half
    while count > 1:
        half = count // 2
        links += half if links[half].first <= k else 0
        count -= half
    return links


cdef inline uint64_t descend(Tower *tower, Itineraries *itineraries, uint64_t k,
                             uint8_t *places) noexcept nogil:
    """Narrow a tower to the classic transfer that has move `k`, or else ends the tower.

    Return the move's index in that. The discs that are left behind go into `places`, if given.
    """
    cdef int parked
    cdef uint64_t parking, last_across
    if itineraries:
        next_move(tower, itineraries, k, places)
        return 0
    while tower.spares > 1 and tower.discs > 1:
        parked = discs_to_park(tower)
        parking = moves_to_park(tower, parked)
        last_across = moves_of(tower) - parking - 1
        if k < parking:
            if places:
                memset(places + tower.low + parked, tower.source, tower.discs - parked)
            way_out(tower, parked)
        elif k <= last_across:
            if places:
                memset(places + tower.low, tower.park, parked)
            way_across(tower, parked)
            k -= parking
        else:
            if places:
                memset(places + tower.low + parked, tower.target, tower.discs - parked)
            way_back(tower, parked)
            k -= last_across + 1
    return k


def moves_at(spans, first, indexes, moves):
    cdef Chain chain = Chain(spans, first)
    cdef Array asked = Array(indexes), answers = Array(moves, True)
    answers.require_rows(asked.rows)
    with nogil:
        fill_moves(chain.links, chain.count, <const uint64_t *>asked.data, asked.rows,
                   answers.data, answers.width)


cdef void fill_moves(const Link *links, Py_ssize_t count, const uint64_t *indexes,
                     Py_ssize_t rows, uint8_t *moves, Py_ssize_t width) noexcept nogil:
    cdef const Link *link
    cdef Tower tower = links.tower
    cdef Py_ssize_t row
    cdef uint64_t k, shift = links.skipped - links.first
    # With nothing to search, the tower stays in registers.
    if count == 1 and tower.spares <= 1 and not links.itineraries:
        for row in range(rows):
            pick(tower, indexes[row] + shift, moves, width, row)
        return
    for row in range(rows):
        link = link_at(links, count, indexes[row])
        tower = link.tower
        k = descend(&tower, link.itineraries, indexes[row] - link.first + link.skipped, NULL)
        pick(tower, k, moves, width, row)


cdef inline void pick(Tower tower, uint64_t k, uint8_t *moves, Py_ssize_t width,
                      Py_ssize_t row) noexcept nogil:
    """Store move `k` of a transfer on three pegs."""
    cdef int smaller = trailing_zeros(k + 1)  # The lowest bit of the move's number names the disc,
    cdef int turn = (k >> smaller >> 1) % 3  # and those above it count its earlier moves.
    # The pegs that it visits, a byte each, and the first of them again.
    cdef uint64_t ends = tower.source | <uint64_t>tower.source << 24
    cdef uint64_t forwards = ends | tower.target << 8 | tower.park << 16
    cdef uint64_t backwards = ends | tower.park << 8 | tower.target << 16
    cdef uint64_t pegs = (forwards if (tower.discs - smaller) & 1 else backwards) >> 8 * turn
    store_move(moves, width, row, tower.low + smaller + 1, pegs & 255, pegs >> 8 & 255)


cdef enum:  # The roles of a transfer's pegs.
    SOURCE, TARGET, SPARE

cdef struct Octet:  # What eight bits of a count of moves say about eight discs.
    uint64_t[3] discs_on  # for each role, a byte for each disc: 1 if it is on that peg
    uint8_t[3] roles  # for each role in the smaller discs' transfer, that peg's role in this one

cdef Octet[256] OCTETS


cdef void fill_octets() noexcept nogil:
    cdef int bits, disc
    cdef uint8_t a, b, c
    for bits in range(256):
        a, b, c = SOURCE, TARGET, SPARE
        for disc in range(7, -1, -1):  # A bit tells whether its disc has made its move.
            if bits >> disc & 1:
                (<uint8_t *>&OCTETS[bits].discs_on[b])[disc] = 1
                a, c = c, a
            else:
                (<uint8_t *>&OCTETS[bits].discs_on[a])[disc] = 1
                b, c = c, b
        OCTETS[bits].roles[SOURCE] = a
        OCTETS[bits].roles[TARGET] = b
        OCTETS[bits].roles[SPARE] = c


fill_octets()


cdef inline void place(const Tower *tower, uint64_t k, uint8_t *places) noexcept nogil:
    """Put a tower's discs where they are after `k` moves on three pegs."""
    cdef const Octet *octet
    cdef uint64_t found, pegs, a = tower.source, b = tower.target, c = tower.park
    cdef uint8_t *smallest = places + tower.low
    cdef int i, disc, discs = tower.discs
    if discs & 1:  # Imagined discs fill up the first octet, and each swaps these two.
        b, c = c, b
    for i in range((discs - 1) // 8, -1, -1):
        octet = &OCTETS[k >> 8 * i & 255]
        found = a * octet.discs_on[SOURCE] + b * octet.discs_on[TARGET] + c * octet.discs_on[SPARE]
        if 8 * i + 8 <= discs:
            memcpy(smallest + 8 * i, &found, 8)
        else:
            for disc in range(discs % 8):
                smallest[8 * i + disc] = (<uint8_t *>&found)[disc]
        pegs = a | b << 8 | c << 16
        a = pegs >> 8 * octet.roles[SOURCE] & 255
        b = pegs >> 8 * octet.roles[TARGET] & 255
        c = pegs >> 8 * octet.roles[SPARE] & 255


def positions_at(spans, first, bytes origin not None, counts, positions):
    cdef Chain chain = Chain(spans, first)
    cdef Array asked = Array(counts), answers = Array(positions, True)
    answers.require_rows(asked.rows)
    cdef Py_ssize_t i, discs = len(origin)
    origins = bytearray(origin) * chain.count  # the position as each link begins
    cdef uint8_t *before = <uint8_t *>PyByteArray_AS_STRING(origins)
    cdef uint8_t *after
    position = bytearray(origin)  # Each row is worked out here, and then widened.
    cdef uint8_t *places = <uint8_t *>PyByteArray_AS_STRING(position)
    cdef const Link *link
    cdef Tower tower
    cdef uint64_t k
    with nogil:
        for i in range(1, chain.count):
            tower = chain.links[i - 1].tower
            after = before + i * discs
            memcpy(after, after - discs, discs)
            memset(after + tower.low, tower.target, tower.discs)
        for i in range(asked.rows):
            k = (<const uint64_t *>asked.data)[i]
            link = link_at(chain.links, chain.count, k)
            tower = link.tower
            if tower.discs < discs:
                memcpy(places, before + (link - chain.links) * discs, discs)
            k = descend(&tower, link.itineraries, k - link.first + link.skipped, places)
            place(&tower, k, places)
            widen(places, <int16_t *>answers.data + i * discs, discs)


cdef inline void widen(const uint8_t *places, int16_t *row, Py_ssize_t discs) noexcept nogil:
    cdef Py_ssize_t disc
    for disc in range(discs):
        row[disc] = places[disc]


def follow(moves, positions):
    cdef Array made = Array(moves), answers = Array(positions, True)
    cdef Py_ssize_t i, discs = answers.view.shape[1]
    cdef int16_t *places = <int16_t *>answers.data
    with nogil:
        for i in range(made.rows):
            memcpy(places + discs, places, discs * sizeof(int16_t))
            places += discs
            places[load(made.data, made.width, 3 * i) - 1] = load(made.data, made.width, 3 * i + 2)
