cimport cython

from acronymist.identify.core.scan cimport (
    Keywords, clause_end, clause_start, cue_word_end, is_capital, is_closing, is_opening, is_word_character, trim_end, trim_start,
)
from acronymist.identify.core.site cimport Site, make_site

cdef Py_ssize_t MAX_SHORT_LENGTH

@cython.locals(capitals=cython.long)
cpdef bint is_short_form(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _is_lower_case_form(str text, Py_ssize_t start, Py_ssize_t end, long spaces) except -1

@cython.locals(one=Py_UCS4, other=Py_UCS4)
cpdef bint shares_initial(str text, Py_ssize_t short_start, Py_ssize_t start) except -1
cpdef Py_ssize_t past_article(str text, Py_ssize_t start, Keywords articles) except -1
cpdef Py_ssize_t last_capital(str text, Py_ssize_t start, Py_ssize_t end) except -1
cpdef Py_ssize_t with_final_stop(str text, Py_ssize_t start, Py_ssize_t end) except -1
cpdef Site site_before(str text, int pattern, Py_ssize_t short_start, Py_ssize_t short_end, Py_ssize_t end)
cpdef Site site_after(str text, int pattern, Py_ssize_t short_start, Py_ssize_t short_end, Py_ssize_t start)
cpdef Py_ssize_t trim_phrase_end(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef int _word_budget(Py_ssize_t length) noexcept
