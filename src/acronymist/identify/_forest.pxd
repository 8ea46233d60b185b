cimport cython

cdef long long _TREES_BETWEEN_CHECKS, _HOPELESS

@cython.final
cdef class Forest:
    cdef int[::1] _roots, _nodes, _leaves

    @cython.locals(total=cython.longlong, above=cython.int)
    cpdef double margin(self, long long[::1] row)
