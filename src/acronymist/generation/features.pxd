cimport cython

cdef long _commonness(str word, bint in_bulk) except -1

@cython.locals(marked=str, at=Py_ssize_t)
cpdef list letter_fragments(str spelling)

@cython.locals(text=str, separator=str, ways=list, cells=list, length=Py_ssize_t, at=Py_ssize_t)
cdef list _letter_rows(word, str spelled, dict numbers, bint in_bulk)

cdef long _stand_in_kind(long code) except -1
