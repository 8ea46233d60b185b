cimport cython

from acronymist.identify.core.scan cimport clause_start, is_capital, is_word_character
from acronymist.identify.core.site cimport Site
from acronymist.identify.patterns.short_forms cimport last_capital, site_before

cdef int _MAX_WORDS_BETWEEN, SHORT_IN_BRACKETS

@cython.locals(start=Py_ssize_t, index=Py_ssize_t, end=Py_ssize_t, site=Site)
cpdef void propose_detached(str text, Site bracket, object wording, list sites)
cdef bint _opens_clause(str text, Py_ssize_t index, bint is_contract, object wording) except -1
