cimport cython

from acronymist.identify.core.scan cimport is_capital

@cython.locals(digits=Py_ssize_t, is_numbered=bint)
cpdef bint is_label(str text, Py_ssize_t start, Py_ssize_t end, language) except -1

@cython.locals(is_roman=bint)
cpdef bint is_something_else(str text, Py_ssize_t start, Py_ssize_t end, language) except -1
cdef bint _is_function_word(str word, language) except -1

@cython.locals(has_company=bint)
cpdef bint is_other_use(str text, Py_ssize_t start, Py_ssize_t end, language=*) except -1
cdef bint _meets_capitals(str text, Py_ssize_t index, Py_ssize_t step) except -1
