cimport cython

from acronymist.identify.core.scan cimport Keywords, cue_word_end, cue_word_start, is_closing, is_opening, is_wrapping, trim_end, trim_start
from acronymist.identify.patterns.short_forms cimport is_short_form, last_capital, past_article, shares_initial, site_after, site_before, with_final_stop
from acronymist.identify.core.site cimport Site

cdef Py_ssize_t _REACH
cdef int ABBREVIATING_CUE, APPOSITION, AT_PHRASE, COMMA_CUE, CUE_AFTER_SHORT, CUE_BEFORE_SHORT, MARK_CUE, NAMING_CUE

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, word_end=Py_ssize_t, may_be_cue=bint)
@cython.locals(first_words=Keywords, last_words=Keywords, verb_cue_ends=Keywords, copulas=Keywords)
cpdef void propose_cues(str text, list anchors, list keywords, object wording, list sites)
cdef bint _is_dash(str text, Py_ssize_t end) except -1

@cython.locals(site=Site)
cdef void _propose_after_copula(str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first, object wording, list sites)
cdef bint _ends_name(str text, Py_ssize_t end, Py_ssize_t short_start, Py_ssize_t short_end) except -1
cdef list _short_forms_beside_plain_cues(str text, list anchors, list keywords, object wording)

@cython.locals(site=Site, strength=int, length=Py_ssize_t, run=Py_ssize_t)
cdef void _propose_long_before(str text, Py_ssize_t before, Py_ssize_t start, Py_ssize_t end, bint may_be_cue, object wording, list sites)

@cython.locals(site=Site, strength=int, length=Py_ssize_t)
cdef void _propose_long_after(str text, Py_ssize_t start, Py_ssize_t end, Py_ssize_t first, object table, list sites)

@cython.locals(site=Site)
cdef void _propose_after_verb(str text, Py_ssize_t before, Py_ssize_t start, Py_ssize_t end, object wording, list sites)
cdef object _verb_before(str text, Py_ssize_t end, object wording)

@cython.locals(known=dict, has_key=bint, run=Py_ssize_t, index=Py_ssize_t, word=str)
cdef Py_ssize_t _run_before(str text, Py_ssize_t end, object table) except -1

@cython.locals(known=dict, has_key=bint, run=Py_ssize_t, index=Py_ssize_t, limit=Py_ssize_t, word=str)
cdef Py_ssize_t _run_after(str text, Py_ssize_t start, object table) except -1

@cython.locals(limit=Py_ssize_t)
cdef Py_ssize_t _gap_start(str text, Py_ssize_t end) except -1

@cython.locals(limit=Py_ssize_t)
cdef Py_ssize_t _gap_end(str text, Py_ssize_t start) except -1

@cython.locals(opening=Py_ssize_t)
cdef Py_ssize_t _aside_start(str text, Py_ssize_t end) except -1
cdef Py_ssize_t _mark_before(str text, Py_ssize_t before, Py_ssize_t start) except -2

@cython.locals(limit=Py_ssize_t)
cdef bint _stands_alone(str text, Py_ssize_t end, object wording) except -1

@cython.locals(first_words=Keywords, first=Py_ssize_t)
cdef bint _is_for_short(str text, Py_ssize_t end, object wording) except -1
