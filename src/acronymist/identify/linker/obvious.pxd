cimport cython

from acronymist.identify.core.evidence cimport Evidence
from acronymist.identify.core.words cimport Words

cdef long long ARTICLE, CLAUSE, CONTENT, HYPHEN, INSIDE, PAIR, PRECEDED
cdef long long _WELL_KNOWN, _CLEAR_START, _MIN_INITIALS

@cython.locals(capitals=cython.long, first=cython.longlong)
cpdef long long obvious_start(Words short, Words words, Evidence evidence) noexcept
cdef long long _start_of_initials(Words short, Words words) noexcept
cdef bint _starts_phrase(Words words, long long first, Evidence evidence) noexcept

@cython.locals(longer=cython.longlong)
cdef long long _start_of_known_pair(Words short, Words words, Evidence evidence) noexcept
