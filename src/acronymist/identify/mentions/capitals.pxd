cimport cython

from acronymist.identify.core.scan cimport is_capital, is_caseless, is_word_character

cdef Py_ssize_t _MAX_LENGTH

@cython.locals(index=Py_ssize_t, start=Py_ssize_t, narrowed=bytes, codes=cython.p_uchar)
cpdef list words_with_capitals(str text)
cdef bint _goes_on(str text, Py_ssize_t index, Py_ssize_t step) except -1
cdef bint _is_of_word(Py_UCS4 character) noexcept

@cython.locals(marks=Py_ssize_t)
cdef bint _has_two_marks(str text, Py_ssize_t start, Py_ssize_t end) except -1
