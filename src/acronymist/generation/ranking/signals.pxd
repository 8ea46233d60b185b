cimport cython

from acronymist.generation.ranking.analogy cimport Pieces
from acronymist.generation.ranking.neighbours cimport Neighbour, Neighbourhood, Senses

cdef Py_ssize_t _MAX_BORROWED, _BIGRAM_SLOTS

@cython.locals(pool=_Pool)
cpdef tuple describe(Neighbourhood table, str phrase, found)

@cython.final
cdef class _Pool:
    cdef str _phrase, _letters, _initials
    cdef list _starts, _stems, _neighbours
    cdef dict _analogies
    cdef bint _is_plural
    cdef double _votes
    cdef Py_ssize_t _row, _column
    cdef float[:, ::1] _bigrams, _rows

    @cython.locals(each=Neighbour)
    cdef void _count_votes(self)

    @cython.locals(row=Py_ssize_t, analogy=double, text=str, skeleton=str)
    cdef tuple describe(self, Neighbourhood table, list found)

    @cython.locals(each=Neighbour)
    cdef list _borrow(self)

    @cython.locals(each=Neighbour, own=Pieces)
    cdef void _draw_analogies(self, Neighbourhood table, best)

    cdef void _put(self, double value) noexcept

    @cython.locals(senses=Senses)
    cdef void _put_senses(self, Neighbourhood table, str text, str skeleton)

    @cython.locals(each=Neighbour, fit=double)
    cdef void _put_neighbours(self, str text, str skeleton)

    @cython.locals(at=Py_ssize_t)
    cdef void _count_bigrams(self, Neighbour neighbour)

    @cython.locals(kind=Py_ssize_t, at=Py_ssize_t, spelled=str)
    cdef void _put_bigrams(self, str text, str skeleton)

    @cython.locals(capitals=double, digits=double)
    cdef void _put_shape(self, str text, str skeleton)

    @cython.locals(missed=Py_ssize_t, missed_digits=Py_ssize_t, foreign=Py_ssize_t, after=Py_ssize_t)
    cdef void _put_spelling(self, str text, str skeleton)

cdef str _singular(str text)

@cython.locals(before=Py_ssize_t)
cdef Py_ssize_t _bigram(str text, Py_ssize_t at) noexcept
