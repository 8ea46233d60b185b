cimport cython

from acronymist.identify.core.words cimport Words, mix

cpdef long long evidence_key(long long kind, long long one, long long other) noexcept
cpdef long long cased_key(Words short) noexcept

@cython.final
cdef class Evidence:
    cdef unsigned int[::1] _entries
    cdef long long _shift, _fetched

    cdef void fetch(self, long long kind, long long one, long long other) noexcept
    cpdef long long level(self, long long kind, long long one, long long other) noexcept
