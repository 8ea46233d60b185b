cimport cython

cdef long long MAX_FEATURES, STEPS_PER_LOGIT, TREE_DEPTH, _TREES_BEFORE_CHECKS, _HOPELESS
cdef long long _COARSE_TREES, _UNLIKELY, _CERTAIN

@cython.final
cdef class Forest:
    cdef readonly double obvious_margin
    cdef unsigned char[::1] _features
    cdef short[::1] _thresholds, _leaves

    @cython.locals(total=cython.longlong, tree=Py_ssize_t, width=Py_ssize_t)
    @cython.locals(in_a=Py_ssize_t, in_b=Py_ssize_t, in_c=Py_ssize_t, in_d=Py_ssize_t)
    cpdef double margin(self, long long[::1] row)
