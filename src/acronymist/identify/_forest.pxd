cimport cython

cdef long long MAX_FEATURES, STEPS_PER_LOGIT, TREE_DEPTH, _TREES_BETWEEN_CHECKS, _HOPELESS

@cython.final
cdef class Forest:
    cdef long long _trees
    cdef unsigned char[::1] _features
    cdef short[::1] _thresholds, _leaves

    @cython.locals(total=cython.longlong, node=cython.longlong, tree=cython.longlong, stop=cython.longlong)
    cpdef double margin(self, long long[::1] row)
