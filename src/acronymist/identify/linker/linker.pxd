cimport cython

from acronymist.identify.linker.candidates cimport Option, Workspace
from acronymist.identify.core.site cimport Site

@cython.locals(site=Site, groups=dict, options=list)
cpdef list rival_options(Workspace workspace, str text, sites)

@cython.locals(option=Option, other=Option, best=Option, total=double, odds=double, best_odds=double)
cpdef tuple best_option(list rivals)

@cython.locals(site=Site)
cpdef str long_form_of(str text, Option option)

@cython.locals(site=Site, start=Py_ssize_t, end=Py_ssize_t)
cpdef object definition_of(str text, Option option, double score)
cdef bint _same_reading(Option one, Option other) noexcept
