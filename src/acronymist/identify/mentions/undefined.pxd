cimport cython

from acronymist.identify.core.evidence cimport Evidence, cased_key
from acronymist.identify.core.words cimport Words

cdef Py_ssize_t _MAX_REMEMBERED, _MAX_LETTERS, _ATTESTED, _WELL_ATTESTED, _MATHEMATICAL_LETTERS

@cython.final
cdef class Verdict:
    cdef readonly list acronyms, units
    cdef readonly bint is_in_doubt

@cython.final
cdef class Shapes:
    cdef readonly object language
    cdef Evidence _evidence
    cdef object _threads
    cdef tuple _endings
    cdef dict _verdicts, _distinct

    @cython.locals(words=Words)
    cpdef double times_defined(self, str form) except -1
    cpdef bint is_like_a_unit(self, str form) except -1

    @cython.locals(stem=str, letters=Py_ssize_t, capitals=Py_ssize_t)
    cpdef bint is_acronym(self, str form) except -1
    cdef bint _is_foreign_word(self, str word) except -1

    @cython.locals(verdict=Verdict)
    cpdef Verdict verdict(self, str word)

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef void _judge(self, str word, Py_ssize_t start, Py_ssize_t end, Verdict verdict)
    cdef str _without_ending(self, str form)
    cdef list _pieces(self, str word)
    cdef bint _is_numbered_body(self, str form) except -1
    cdef bint _is_plainly_acronym(self, str part) except -1

    @cython.locals(stem=str)
    cdef bint _is_in_doubt(self, str form, bint is_acronym) except -1

cpdef bint is_never_acronym(str form, language) except -1
cdef bint _has_marks(str form) except -1
cdef bint _is_shouted_word(str form) except -1
cdef list _parts(str word, Py_ssize_t start, Py_ssize_t end, bint at_hyphens)

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
cdef list _without_ordinary_parts(str word)
