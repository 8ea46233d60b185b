cimport cython

from acronymist.identify.core.scan cimport Keywords, clause_start, cue_word_end, is_capital
from acronymist.identify.patterns.short_forms cimport is_short_form, site_before
from acronymist.identify.core.site cimport Site

@cython.locals(joined=bint, capitals=cython.long)
cdef bint _may_list_short_forms(str text, Py_ssize_t start, Py_ssize_t end, object wording) except -1
cpdef void propose_coordinated(str text, Py_ssize_t opening, Py_ssize_t closing, object wording, list sites)
cdef list _short_forms_in(str text, Py_ssize_t start, Py_ssize_t end, object wording)
cdef bint _is_member(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _gives_a_letter(str text, Site site, Py_ssize_t word_start) except -1
@cython.locals(limit=Py_ssize_t)
cdef bint _opens_soon(str text, Py_ssize_t closing) except -1

@cython.locals(starts=Keywords)
cdef bint _may_be_joint(str text, Py_ssize_t index, object wording) except -1
cdef Py_ssize_t _closing_before(str text, Py_ssize_t opening) except -2

@cython.locals(earlier=Py_ssize_t, in_series=bint, is_brief=bint)
cpdef void propose_shared_words(str text, Site site, Py_ssize_t opening, Py_ssize_t closing, object wording, list sites)
