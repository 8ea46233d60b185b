cimport cython

from acronymist.identify._words cimport Words, mix

cdef long long _BUCKET_SHIFT

cpdef long long evidence_key(long long kind, long long one, long long other) noexcept
cpdef long long cased_key(Words short) noexcept

@cython.final
cdef class Evidence:
    cdef unsigned int[::1] _buckets, _keys
    cdef unsigned char[::1] _levels

    cpdef long long level(self, long long kind, long long one, long long other) noexcept
