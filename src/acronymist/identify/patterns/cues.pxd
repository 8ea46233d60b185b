cimport cython

from acronymist.identify.core.scan cimport is_closing, is_opening, is_padding, is_wrapping, trim_end, trim_start
from acronymist.identify.patterns.short_forms cimport is_short_form, site_after, site_before, with_final_stop
from acronymist.identify.core.site cimport Site

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, site=Site)
cpdef void propose_cues(str text, list anchors, list keywords, list sites)
cdef list _short_forms_beside_plain_cues(str text, list anchors, list keywords)

@cython.locals(site=Site)
cdef void _propose_long_before(str text, Py_ssize_t start, Py_ssize_t end, list sites)

@cython.locals(site=Site)
cdef void _propose_after_verb(str text, Py_ssize_t start, Py_ssize_t end, list sites)
cdef object _verb_before(str text, Py_ssize_t end)
cdef bint _may_end_cue(str text, Py_ssize_t end) except -1

@cython.locals(limit=Py_ssize_t)
cdef bint _may_start_cue(str text, Py_ssize_t index) except -1
cdef Py_ssize_t _token_start(str text, Py_ssize_t end) except -1
cdef Py_ssize_t _mark_before(str text, Py_ssize_t before, Py_ssize_t start) except -2

@cython.locals(limit=Py_ssize_t)
cdef bint _stands_alone(str text, Py_ssize_t end) except -1
