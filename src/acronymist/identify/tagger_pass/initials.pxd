cimport cython

from acronymist.identify.core.scan cimport is_capital, is_word_character

cdef Py_ssize_t _MAX_IDLE_WORDS

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t, earliest=Py_ssize_t, limit=Py_ssize_t)
cpdef list spelled_nearby(str text, list short_forms, Py_ssize_t reach)
cdef str _capitals_of(str form)
cdef inline bint _is_alike(Py_UCS4 character, Py_UCS4 capital) noexcept

@cython.locals(done=Py_ssize_t, idle=Py_ssize_t)
cdef Py_ssize_t _end_of_spelling(str text, str letters, Py_ssize_t index, Py_ssize_t limit, bint may_be_inner) except -1
cdef bint _gives_too(str text, Py_ssize_t start, Py_ssize_t end, Py_UCS4 capital) except -1
