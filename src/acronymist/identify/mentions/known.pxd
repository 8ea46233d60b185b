cimport cython

from acronymist.identify.core.results cimport make_meaning, make_mention
from acronymist.identify.core.scan cimport is_caseless, is_unspaced, is_word_character
from acronymist.identify.mentions.lookalikes cimport is_something_else

cpdef str form_of(str written)

@cython.final
cdef class Forms:
    cdef set _forms
    cdef object _language
    cdef tuple _endings
    cdef dict _shapes
    cdef unsigned long long _initials, _lengths

    @cython.locals(start=Py_ssize_t, run=str, ending=str, shapes=list)
    cdef void _index(self, str form)

    @cython.locals(index=Py_ssize_t, length=Py_ssize_t)
    cpdef list occurrences(self, str text)

    @cython.locals(length=Py_ssize_t, lead=Py_ssize_t, stop=Py_ssize_t, end=Py_ssize_t, form=str)
    cdef void _add_longest(self, str text, Py_ssize_t run, list shapes, list found)

    @cython.locals(ending=str)
    cdef Py_ssize_t _end_of_word(self, str text, Py_ssize_t end, str form) except -2

@cython.locals(one=cython.ulonglong)
cdef inline unsigned long long _bit(Py_ssize_t number) noexcept
cdef bint _starts_run(Py_UCS4 character) noexcept
cdef bint _is_one_run(Py_UCS4 one, Py_UCS4 other) noexcept
cdef bint _is_edge(str text, Py_ssize_t index) except -1
cdef Py_ssize_t _end_of_run(str text, Py_ssize_t start) except -1

@cython.final
cdef class Meanings:
    cdef object _glossary
    cdef readonly dict definitions

    @cython.locals(rivals=list, later=Py_ssize_t)
    cpdef object mention(self, span, str form)
