# The same as hints.pxi, where only some moves are allowed. _kernel/restricted_routes.py
# explains the method.
# A move is packed as disc << 4 | source << 2 | target, and 0 stands for none.

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp

cdef enum:
    MOST_WORDS = 25  # in a distance, which is under 3**1000

cdef enum:  # What is known of a disc's way from one peg to another. Each is a number of moves.
    DIRECT = 0  # from its first move to its last, if it goes directly
    DETOUR = 1  # the same, by way of the third peg
    TRANSFER = 2  # for the smaller discs to go between those pegs as a tower


@cython.final
@cython.internal
cdef class Costs:
    # Its layout is [disc][a - 1][b - 1][kind][word]. Disc 0 is unused, and disc `discs + 1` only
    # receives the last TRANSFER.
    cdef uint64_t *table

    def __cinit__(self, allowed, int discs, int words):
        self.table = <uint64_t *>PyMem_Calloc((discs + 2) * 27 * words, sizeof(uint64_t))
        if not self.table:
            raise MemoryError
        cdef int a, b, disc
        cdef bint[4][4] is_allowed
        for a in range(1, 4):
            for b in range(1, 4):
                is_allowed[a][b] = (a, b) in allowed
        for disc in range(1, discs + 1):
            for a in range(1, 4):
                for b in range(1, 4):
                    if a != b:
                        fill_costs(self.table, is_allowed, disc, a, b, words)

    def __dealloc__(self):
        PyMem_Free(self.table)


cdef inline uint64_t *cost(uint64_t *table, int disc, int kind, int a, int b,
                           int words) noexcept nogil:
    return table + (27 * disc + 9 * (a - 1) + 3 * (b - 1) + kind) * words


cdef void fill_costs(uint64_t *table, bint[4][4] is_allowed, int disc, int a, int b,
                     int words) noexcept nogil:
    """Fill in DIRECT and DETOUR for `disc`, and TRANSFER for `disc + 1`.

    A way that is not allowed gets the top bit, which no real distance uses.
    """
    cdef int c = a ^ b
    cdef uint64_t *direct = cost(table, disc, DIRECT, a, b, words)
    cdef uint64_t *detour = cost(table, disc, DETOUR, a, b, words)
    cdef uint64_t *transfer = cost(table, disc + 1, TRANSFER, a, b, words)
    if is_allowed[a][c] and is_allowed[c][b]:
        add(detour, cost(table, disc, TRANSFER, b, a, words), 2, words)
    else:
        detour[words - 1] = 1ULL << 63
    if is_allowed[a][b]:
        direct[0] = 1
        add(transfer, cost(table, disc, TRANSFER, a, c, words), 1, words)
        add(transfer, cost(table, disc, TRANSFER, c, b, words), 0, words)
    else:
        direct[words - 1] = 1ULL << 63
        add(transfer, cost(table, disc, TRANSFER, a, b, words), 0, words)
        add(transfer, detour, 0, words)
        add(transfer, cost(table, disc, TRANSFER, a, b, words), 0, words)


cdef struct Path:
    uint64_t[MOST_WORDS] length
    int first  # move


cdef inline void copy_path(Path *copy, const Path *path, int words) noexcept nogil:
    cdef int word
    for word in range(words):
        copy.length[word] = path.length[word]
    copy.first = path.first


cdef inline void cross(Path *best, const Path *towers, uint64_t *table, int disc, int a, int b,
                       const uint64_t *rest_from_c, const uint64_t *rest_from_a,
                       int words) noexcept nogil:
    """Store in `best` the shorter of two routes that take `disc` from a to b: direct, or by c.

    `towers[peg]` gathers the smaller discs on a peg first. `rest_from_c` and `rest_from_a` count
    the moves that remain once `disc` is on b, with the smaller discs on c (direct) or a (detour).
    """
    cdef int word, c = a ^ b
    cdef Path direct, detour
    copy_path(&direct, &towers[c], words)
    add(direct.length, cost(table, disc, DIRECT, a, b, words), 0, words)
    add(direct.length, rest_from_c, 0, words)
    direct.first = direct.first if direct.first else disc << 4 | a << 2 | b

    copy_path(&detour, &towers[b], words)
    add(detour.length, cost(table, disc, DETOUR, a, b, words), 0, words)
    add(detour.length, rest_from_a, 0, words)
    detour.first = detour.first if detour.first else disc << 4 | a << 2 | c

    # A branch here would often be mispredicted.
    cdef uint64_t mask = -<uint64_t>is_less(detour.length, direct.length, words)
    for word in range(words):
        best.length[word] = detour.length[word] & mask | direct.length[word] & ~mask
    best.first = <int>(detour.first & mask | direct.first & ~mask)


cdef inline void to_towers(Path *towers, const uint8_t *places, int discs, uint64_t *table,
                           int words) noexcept nogil:
    """Fill `towers[peg]` with the way from the places of the smallest `discs` to a tower on it."""
    cdef int disc, word, a, b, c
    cdef Path to_b, to_c
    for a in range(1, 4):
        towers[a].first = 0
        for word in range(words):
            towers[a].length[word] = 0
    for disc in range(1, discs + 1):
        a = places[disc - 1]
        b = a % 3 + 1
        c = a ^ b
        cross(&to_b, towers, table, disc, a, b, cost(table, disc, TRANSFER, c, b, words),
              cost(table, disc, TRANSFER, a, b, words), words)
        cross(&to_c, towers, table, disc, a, c, cost(table, disc, TRANSFER, b, c, words),
              cost(table, disc, TRANSFER, a, c, words), words)
        copy_path(&towers[b], &to_b, words)
        copy_path(&towers[c], &to_c, words)


cdef inline void restricted_route(Path *best, const uint8_t *places, const uint8_t *goal, int discs,
                                  uint64_t *forwards, uint64_t *backwards,
                                  int words) noexcept nogil:
    """Find the way to a goal. If that is a tower, nothing scatters and `backwards` may be NULL."""
    cdef Path[4] gather, scatter
    cdef int disc = discs
    while disc and places[disc - 1] == goal[disc - 1]:
        disc -= 1
    if not disc or not backwards:
        to_towers(gather, places, disc, forwards, words)
        copy_path(best, &gather[goal[0]], words)
        return
    cdef int a = places[disc - 1], b = goal[disc - 1]
    to_towers(gather, places, disc - 1, forwards, words)
    to_towers(scatter, goal, disc - 1, backwards, words)
    cross(best, gather, forwards, disc, a, b, scatter[a ^ b].length, scatter[a].length, words)


def restricted_hints(positions, goals, allowed, int words, distances, moves):
    cdef Array asked = Array(positions), ends = Array(goals), firsts = Array(moves, True)
    cdef int word, discs = asked.view.shape[1]
    cdef Py_ssize_t row, stride = discs if ends.rows > 1 else 0
    # A row equals itself shifted by one only if all its pegs are the same.
    cdef bint is_tower = not stride and memcmp(ends.data, ends.data + 1, discs - 1) == 0
    cdef Array lengths = Array(distances if words == 1 else bytearray(8 * words * asked.rows), True)
    cdef Costs costs = Costs(allowed, discs, words), reversed_costs
    cdef uint64_t *backwards = NULL
    if not is_tower:
        reversed_costs = Costs({(b, a) for a, b in allowed}, discs, words)
        backwards = reversed_costs.table
    cdef const uint8_t *places
    cdef const uint8_t *goal
    cdef Path best
    with nogil:
        for row in range(asked.rows):
            places = asked.data + row * discs
            goal = ends.data + row * stride
            if words == 1:  # This call is compiled without the loops over words.
                restricted_route(&best, places, goal, discs, costs.table, backwards, 1)
            else:
                restricted_route(&best, places, goal, discs, costs.table, backwards, words)
            for word in range(words):
                (<uint64_t *>lengths.data)[row * words + word] = best.length[word]
            store_move(firsts.data, firsts.width, row,
                       best.first >> 4, best.first >> 2 & 3, best.first & 3)
    if words > 1:
        for row in range(asked.rows):
            distances[row] = as_integer(<uint64_t *>lengths.data + row * words, words)
