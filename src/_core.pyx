# cython: language_level=3, cdivision=True
# cython: freethreading_compatible=True, auto_pickle=False, binding=False, autotestdict=False
"""The compiled kernel. hanoi_c/_kernel/_fallback/ is its twin, and specifies each name."""

include "objects.pxi"
include "htower.pxi"
include "transfers.pxi"
include "towers.pxi"
include "frame_stewart.pxi"
include "restricted.pxi"
include "arrays.pxi"
include "lookups.pxi"
include "hints.pxi"
include "restricted_hints.pxi"
include "search.pxi"
include "numbering.pxi"
include "board.pxi"
include "line_cache.pxi"
include "positions.pxi"
