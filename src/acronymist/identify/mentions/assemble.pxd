cimport cython

from acronymist.identify.core.results cimport make_analysis, make_mention, make_span
from acronymist.identify.mentions.capitals cimport words_with_capitals
from acronymist.identify.mentions.known cimport Forms, Meanings, form_of
from acronymist.identify.mentions.lookalikes cimport is_label
from acronymist.identify.mentions.undefined cimport Shapes
from acronymist.identify.patterns.short_forms cimport with_final_stop

@cython.final
cdef class Reader:
    cdef readonly Shapes shapes
    cdef readonly object language
    cdef readonly dict glossary
    cdef readonly Forms listed

@cython.final
cdef class Draft:
    cdef readonly object source
    cdef readonly str text
    cdef readonly list definitions, undefined
    cdef readonly Reader reader
    cdef Meanings _meanings
    cdef list _explained
    cdef bytearray _taken
    cdef dict _units

    @cython.locals(each=tuple)
    cdef void _explain(self, list occurrences)

    @cython.locals(index=Py_ssize_t)
    cdef void _take(self, Py_ssize_t start, Py_ssize_t end)

    @cython.locals(index=Py_ssize_t)
    cpdef bint is_free(self, Py_ssize_t start, Py_ssize_t end) except -1

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, first=Py_ssize_t, last=Py_ssize_t)
    cpdef list add_by_shape(self, bint even_in_doubt)
    cdef bint _is_taken_whole(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bint _fills_brackets(self, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bint _is_name(self, str word) except -1
    cpdef void add(self, Py_ssize_t start, Py_ssize_t end)

@cython.locals(start=Py_ssize_t, last=Py_ssize_t)
cdef bint _are_in_order(list occurrences) except -1
