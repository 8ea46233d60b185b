cimport cython

from acronymist.identify.core.scan cimport is_letter, is_word_character, trim_start
from acronymist.identify.patterns.short_forms cimport is_short_form, past_article, shares_initial, site_after, trim_phrase_end, with_final_stop
from acronymist.identify.core.site cimport Site

cdef Py_ssize_t _LONG_WORD, REACH

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, site=Site)
cpdef void propose_lists(str text, list anchors, list keywords, object wording, list sites)

@cython.locals(index=Py_ssize_t, first=Py_ssize_t)
cdef void _propose_equations(str text, set listed, object wording, list sites)
cdef void _propose_term(str text, Py_ssize_t start, Py_ssize_t end, object wording, list sites)
cdef bint _is_run_in_heading(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _opens_line(str text, Py_ssize_t start) except -1
cdef bint _initial_recurs(str text, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(entries=list, site=Site, start=Py_ssize_t, end=Py_ssize_t)
cdef list _list_from(str text, entry, int heading, set listed, object wording)

@cython.locals(site=Site, others=Py_ssize_t, total=Py_ssize_t)
cdef void _weigh_list(str text, list entries)

@cython.locals(limit=Py_ssize_t, clause=Py_ssize_t, on_new_line=bint)
cdef tuple _end_of_entry(str text, Py_ssize_t start, style, int heading, object wording)
cdef bint _opens_entry(str text, Py_ssize_t start) except -1
