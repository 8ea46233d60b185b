cimport cython

cdef Py_ssize_t _NEIGHBOURS

@cython.final
cdef class Neighbour:
    cdef Py_ssize_t entry
    cdef str text, skeleton
    cdef double of_phrase, of_own, similarity, vote

@cython.final
cdef class Senses:
    cdef double count, weight, support, similarity, of_phrase, of_own

@cython.final
cdef class Neighbourhood:
    cdef readonly object lock
    cdef list _shorts, _skeletons, _words
    cdef dict _first_short
    cdef int[::1] _first_entry, _short_of, _first_holder, _holders, _first_word, _numbers, _touched
    cdef unsigned int[::1] _terms
    cdef float[::1] _weights, _sizes, _rarities, _shared
    cdef Py_ssize_t _touches
    cdef double _size

    @cython.locals(least=double, shared=double, closeness=double, at=Py_ssize_t, entry=Py_ssize_t)
    cdef list enter(self, list terms)

    @cython.locals(at=Py_ssize_t)
    cdef void leave(self) noexcept

    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, middle=Py_ssize_t, at=Py_ssize_t, entry=Py_ssize_t)
    cdef void _add(self, unsigned int term)

    cdef Neighbour _neighbour(self, Py_ssize_t entry)

    @cython.locals(words=list, at=Py_ssize_t)
    cdef list stems(self, Py_ssize_t entry)

    @cython.locals(shorts=list, skeletons=list, number=Py_ssize_t)
    cdef void count_senses(self, str text, str skeleton, Senses exact, Senses alike)

    @cython.locals(entry=Py_ssize_t, of_phrase=double, of_own=double)
    cdef void _count(self, Py_ssize_t number, Senses senses) noexcept
