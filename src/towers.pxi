# A tower on any number of pegs, and Frame and Stewart's way to split its transfer in three.

from libc.stdint cimport uint8_t, uint64_t

cdef enum:
    MOST_DISCS = 100000
    MOST_SPARES = 253
    HIGHEST_RANK = 64  # Callers give only towers of under 2**64 moves.

cdef struct Rank:  # The tallest tower in which no disc moves 2**rank times.
    uint64_t discs
    uint64_t moves  # modulo 2**64

cdef Rank[2048] RANK_ROWS  # A row ends with its first tower of over MOST_DISCS.
cdef Rank *RANKS[MOST_SPARES + 1]  # [spares][rank]


cdef void fill_ranks() noexcept nogil:
    cdef Rank *row = RANK_ROWS
    cdef Rank middle = Rank(discs=1, moves=1)
    cdef int spares, rank
    for spares in range(1, MOST_SPARES + 1):
        RANKS[spares] = row
        rank = 0
        while rank < HIGHEST_RANK and row[rank].discs <= MOST_DISCS:
            rank += 1
            if spares > 1:
                middle = RANKS[spares - 1][rank]
            row[rank].discs = row[rank - 1].discs + middle.discs
            row[rank].moves = 2 * row[rank - 1].moves + middle.moves
        row += rank + 1


fill_ranks()

cdef struct Tower:
    int low, discs, source, target
    int spares  # how many
    int park  # the first of them
    const uint8_t *others
    int rank  # `discs` is from this rank's number to the next one's


cdef Tower read_tower(plan) except *:
    """The result points into the plan's spares."""
    cdef Tower tower
    cdef bytes spares
    tower.low, tower.discs, tower.source, tower.target, spares, _ = plan
    cdef const uint8_t *pegs = spares
    tower.spares, tower.park, tower.others, tower.rank = len(spares), pegs[0], pegs + 1, 0
    while tower.spares and RANKS[tower.spares][tower.rank + 1].discs < <uint64_t>tower.discs:
        tower.rank += 1
    return tower


cdef inline int discs_to_park(const Tower *tower) noexcept nogil:
    cdef const Rank *rank = &RANKS[tower.spares][tower.rank]
    return <int>min(rank.discs, tower.discs - rank.discs + (rank - 1).discs)


cdef inline uint64_t moves_to_park(const Tower *tower, int parked) noexcept nogil:
    cdef const Rank *rank = &RANKS[tower.spares][tower.rank - 1]
    return rank.moves + ((parked - rank.discs) << (tower.rank - 1))


cdef inline uint64_t moves_of(const Tower *tower) noexcept nogil:
    if tower.discs == 1:
        return 1
    cdef const Rank *rank = &RANKS[tower.spares][tower.rank]
    return rank.moves + ((tower.discs - rank.discs) << tower.rank)


# Each of these narrows a transfer to one of its three parts.

cdef inline void way_out(Tower *tower, int parked) noexcept nogil:
    tower.target, tower.park = tower.park, tower.target
    tower.discs = parked
    tower.rank -= 1


cdef inline void way_across(Tower *tower, int parked) noexcept nogil:
    tower.low += parked
    tower.discs -= parked
    tower.spares -= 1
    tower.park = tower.others[0]  # With no spare left, this is the NUL that ends any bytes.
    tower.others += 1


cdef inline void way_back(Tower *tower, int parked) noexcept nogil:
    tower.source, tower.park = tower.park, tower.source
    tower.discs = parked
    tower.rank -= 1
