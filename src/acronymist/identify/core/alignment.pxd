cimport cython

from acronymist.identify.core.words cimport Words

cdef long long MAX_WORDS, BOUNDARY, INITIAL, HYPHEN, CONTENT, NUMBER, ARTICLE
cdef long long MAX_SHORT_LETTERS, _MAX_HITS, _ROW_BITS, _NO_HIT, _MAX_MISSES

@cython.final
cdef class Aligner:
    cdef readonly Words short, words
    cdef readonly long long[::1] source
    cdef long long[::1] _hit_count, _hit, _best, _entered, _next, _miss_cost, _skip_cost
    cdef long long[::1] _entry, _inside, _latest
    cdef long long _last

    @cython.locals(wanted=cython.longlong)
    cpdef void prepare(self, long long last) noexcept

    @cython.locals(fits=bint)
    cdef void _add_hits(self, long long word, long long index, long long sign, long long numeral) noexcept
    cdef void _add_hit(self, long long k, long long word, long long index) noexcept

    @cython.locals(cell=cython.longlong, best=cython.longlong)
    cpdef long long align(self, long long first) noexcept
    cdef bint is_plural_ending(self, long long k) noexcept
    cdef void _sum_costs(self) noexcept

    @cython.locals(following=cython.longlong, score=cython.longlong, best=cython.longlong, runs_on=bint)
    cdef long long _continue_from(self, long long k, long long word, long long cell) noexcept
    cdef long long _gain(self, long long k, long long index) noexcept
    cdef long long _entry_cost(self, long long index) noexcept

@cython.locals(bit=cython.longlong)
cdef long long _bit(long long letter) noexcept
