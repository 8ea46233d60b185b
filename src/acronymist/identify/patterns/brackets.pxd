cimport cython

from acronymist.identify.patterns.coordination cimport propose_coordinated, propose_shared_words
from acronymist.identify.patterns.detached cimport propose_detached
from acronymist.identify.core.scan cimport (
    Keywords, cue_word_end, is_capital, is_closing, is_letter, is_opening, is_word_character, is_wrapping, trim_end, trim_start,
)
from acronymist.identify.patterns.short_forms cimport is_short_form, site_before, trim_phrase_end
from acronymist.identify.core.site cimport Site, make_site

@cython.locals(opening=Py_ssize_t, closing=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, site=Site)
@cython.locals(number=Py_ssize_t, earlier=Py_ssize_t, index=Py_ssize_t, known=Py_ssize_t, items=list)
cpdef void propose_brackets(str text, list brackets, object wording, list sites)
cdef int _MAX_ITEMS, LONG_IN_BRACKETS, NAMING_CUE, NO_CUE, SHORT_IN_BRACKETS, WORDS_AFTER, WORDS_BEFORE, MAX_SHORT_LENGTH
cdef int _MAX_ACRONYM_WORDS, _MAX_LEAD_IN, AT_PHRASE, NO_EXTRA_WORDS

cdef bint _may_be_prose(str text, Py_ssize_t opening, Py_ssize_t closing) except -1
cdef bint _is_trade(str text, Py_ssize_t opening, Py_ssize_t closing, Py_ssize_t items, object wording) except -1
cdef bint _is_sign(str text, Py_ssize_t opening) except -1
cdef bint _ends_identifier(str text, Py_ssize_t end) except -1
cdef list _items(str text, Py_ssize_t start, Py_ssize_t end)

@cython.locals(short_start=Py_ssize_t, short_end=Py_ssize_t, named=bint, cue=int)
@cython.locals(starts=Keywords, may_lead=bint, site=Site)
cdef void _propose_item(str text, Py_ssize_t opening, Py_ssize_t start, Py_ssize_t end, object wording, list sites)

@cython.locals(marks=cython.long)
cdef Py_ssize_t _next_acronym_word(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef Py_ssize_t _run_end(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _is_in_run(Py_UCS4 character) noexcept

@cython.locals(start=Py_ssize_t)
cdef bint _may_end_citation(str text, Py_ssize_t end) except -1

cdef bint _has_words(str text, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(spaced=bint, capitals=cython.long)
cdef bint _may_hold_acronym_word(str text, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(end=Py_ssize_t)
cdef Site _site_before_bracket(str text, Py_ssize_t short_start, Py_ssize_t short_end, Py_ssize_t opening, object wording)

@cython.locals(end=Py_ssize_t, short_end=Py_ssize_t, site=Site)
cdef void _propose_long_inside(str text, Py_ssize_t opening, Py_ssize_t closing, object wording, list sites)

@cython.locals(opening=Py_ssize_t, start=Py_ssize_t)
cdef list _short_forms_before(str text, Py_ssize_t end)

@cython.locals(worded=bint, letters=cython.long)
cdef bint _reads_as_phrase(str text, Py_ssize_t start, Py_ssize_t end) except -1
cdef Py_ssize_t _word_start(str text, Py_ssize_t end) except -1

@cython.locals(count=Py_ssize_t)
cdef Py_ssize_t _count_capitals(str text, Py_ssize_t start, Py_ssize_t end) except -1
