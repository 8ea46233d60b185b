cimport cython

from acronymist.identify._words cimport Words, mix

cdef long long _BUCKET_BITS

cpdef long long evidence_key(long long kind, long long one, long long other) noexcept
cpdef long long cased_key(Words short) noexcept

@cython.final
cdef class Evidence:
    cdef unsigned int[::1] _buckets, _entries

    cpdef long long level(self, long long kind, long long one, long long other) noexcept
