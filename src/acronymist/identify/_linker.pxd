cimport cython

from acronymist.identify._candidates cimport Option, Workspace
from acronymist.identify._site cimport Site

@cython.locals(site=Site, groups=dict, options=list)
cpdef list rival_options(Workspace workspace, str text, sites)

@cython.locals(option=Option, other=Option, best=Option, total=double, odds=double, best_odds=double)
cpdef tuple best_option(list rivals)
cdef bint _same_reading(Option one, Option other) noexcept
