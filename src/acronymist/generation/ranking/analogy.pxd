cimport cython

cdef int _AT_START, _RUNS_ON, _INSIDE

@cython.locals(best="int[::1]", letters=str, merit=int)
@cython.locals(width=Py_ssize_t, row=Py_ssize_t, at=Py_ssize_t, cell=Py_ssize_t)
cpdef list align(str acronym, str phrase)

cdef str _lower(str text)

@cython.final
cdef class Pieces:
    cdef list stems, pieces, joints

    @cython.locals(text=str, piece=str, joint=str, previous=Py_ssize_t, twin=Py_ssize_t)
    cpdef str after(self, Pieces model)
