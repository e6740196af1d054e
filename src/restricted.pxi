# A tower's transfer on three pegs where only some moves are allowed, by A. Sapir's method.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

cdef struct Leg:  # A part of a transfer. Between one leg and the next, the largest disc moves.
    uint64_t first, stop  # the indexes of its moves in the transfer, modulo 2**64
    uint8_t source, target  # of the smaller discs' trip
    uint8_t largest_on, largest_to  # the largest disc's peg, during the leg and after it

cdef struct Itinerary:
    Leg[3] legs  # If there are only two, the second comes twice.

ctypedef Itinerary[4][4] Itineraries  # [source][target], for one number of discs


cdef void fill_itineraries(Itineraries *table, int discs, allowed) except *:
    """Fill `table[n]` for each n from 1 to `discs`. `table[0]` must be zeros."""
    cdef bint[4][4] is_allowed
    cdef Leg *legs
    cdef int n, a, b, c
    for a in range(1, 4):
        for b in range(1, 4):
            is_allowed[a][b] = (a, b) in allowed
    for n in range(1, discs + 1):
        for a in range(1, 4):
            for b in range(1, 4):
                c = 6 - a - b
                legs = table[n][a][b].legs
                if is_allowed[a][b]:
                    legs[0] = leg_of(table[n - 1], 0, a, c, a, b)
                    legs[1] = leg_of(table[n - 1], legs[0].stop + 1, c, b, b, b)
                    legs[2] = legs[1]
                elif a != b:
                    legs[0] = leg_of(table[n - 1], 0, a, b, a, c)
                    legs[1] = leg_of(table[n - 1], legs[0].stop + 1, b, a, c, b)
                    legs[2] = leg_of(table[n - 1], legs[1].stop + 1, a, b, b, b)


cdef inline Leg leg_of(Itineraries smaller, uint64_t first, int source, int target,
                       int largest_on, int largest_to) noexcept nogil:
    cdef uint64_t length = smaller[source][target].legs[2].stop
    return Leg(first=first, stop=first + length, source=source, target=target,
               largest_on=largest_on, largest_to=largest_to)


cdef inline void next_move(Tower *tower, Itineraries *table, uint64_t k,
                           uint8_t *places) noexcept nogil:
    """Narrow a transfer to the move that follows its first `k`.

    The discs' pegs before that move go into `places`, if given.
    """
    cdef int disc = tower.discs
    cdef const Leg *leg = table[disc][tower.source][tower.target].legs
    while True:
        leg += (k > leg[0].stop) + (k > leg[1].stop)  # A branch here would often be mispredicted.
        if places:
            places[disc - 1] = leg.largest_on
        if k == leg.stop:  # The smaller discs have ended their trip, so this one is next.
            break
        k -= leg.first
        disc -= 1
        leg = table[disc][leg.source][leg.target].legs
    if places:
        memset(places, leg.target, disc - 1)
    tower.low = disc - 1
    tower.discs = 1
    tower.source = leg.largest_on
    tower.target = leg.largest_to
