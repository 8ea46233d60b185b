cimport cython

cdef double TINY

cdef dict _COLUMNS

@cython.final
cdef class _Beam:
    cdef readonly list finished
    cdef object _decoder, _before_array, _after_array
    cdef list _code_of, _texts, _parents
    cdef Py_ssize_t _width, _n, _places, _copies, _length, _hopeful
    cdef double _floor, _best
    cdef int[::1] _column_of, _next
    cdef float[::1] _following, _masses, _next_masses
    cdef float[:, ::1] _moves, _weights, _pointer, _before, _after
    cdef float[:, :, ::1] _leaving
    cdef unsigned char[:, :, ::1] _was_copied

    @cython.locals(least=double, row=Py_ssize_t, column=Py_ssize_t)
    cpdef bint grow(self, double least_share) except -1

    cdef void _finish(self, Py_ssize_t row)

    @cython.locals(at=Py_ssize_t)
    cdef float _keep(self, Py_ssize_t row, Py_ssize_t column) noexcept

    @cython.locals(column=Py_ssize_t)
    cpdef double spell(self, str text) except? 1

    @cython.locals(insertions=float, leaving=float, count=Py_ssize_t, places=Py_ssize_t)
    @cython.locals(row=Py_ssize_t, way=Py_ssize_t, place=Py_ssize_t, choice=Py_ssize_t)
    cdef void _leave(self)

    @cython.locals(mass=float, staying=float, copied=float, places=Py_ssize_t, copies=Py_ssize_t)
    @cython.locals(column=Py_ssize_t, way=Py_ssize_t, place=Py_ssize_t, choice=Py_ssize_t)
    cdef void _follow(self, Py_ssize_t row)

    @cython.locals(row=Py_ssize_t, parent=Py_ssize_t, column=Py_ssize_t)
    cdef void _extend(self)

    @cython.locals(insertion=float, copied=float, inserted=float, total=float)
    @cython.locals(way=Py_ssize_t, place=Py_ssize_t, choice=Py_ssize_t)
    cdef void _arrive(self, Py_ssize_t row, Py_ssize_t parent, Py_ssize_t column) noexcept

    @cython.locals(at=Py_ssize_t, place=Py_ssize_t, parent=Py_ssize_t)
    cpdef tuple positions(self, Py_ssize_t length, Py_ssize_t row, list sources)

    @cython.locals(best=Py_ssize_t, most=float, weight=float)
    cdef Py_ssize_t _origin(self, Py_ssize_t length, Py_ssize_t row, Py_ssize_t target) noexcept
