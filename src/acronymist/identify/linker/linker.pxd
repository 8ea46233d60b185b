cimport cython

from acronymist.identify.linker.candidates cimport Option, Workspace
from acronymist.identify.core.results cimport make_definition, make_span
from acronymist.identify.core.site cimport Site

cdef double _E, _CLOSE_CALL, _SURE

@cython.locals(site=Site, by_start=dict, groups=list, options=list, rivals=list)
cpdef list rival_options(Workspace workspace, str text, sites)

@cython.locals(option=Option, other=Option, best=Option, total=double, odds=double, best_odds=double)
cpdef tuple best_option(list rivals)

cpdef str clean_long_form(str written)

@cython.locals(before=Py_UCS4, character=Py_UCS4)
cdef bint _is_clean(str written) except -1

@cython.locals(site=Site)
cpdef str long_form_of(str text, Option option)

@cython.locals(site=Site, start=Py_ssize_t, end=Py_ssize_t)
cpdef object definition_of(str text, Option option, double score)
cdef bint _same_reading(Option one, Option other) noexcept
cpdef list without_clashes(list definitions)
cdef bint _clash(one, other) except -1

@cython.locals(senses=dict, score=double, odds=double)
cdef list _without_weak_second_senses(list definitions, double threshold)
