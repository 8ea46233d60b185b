cimport cython

from acronymist.identify.core.alignment cimport Aligner
from acronymist.identify.core.evidence cimport Evidence, cased_key
from acronymist.identify.core.site cimport Site
from acronymist.identify.core.words cimport Words

cdef long long MAX_FEATURES, MAX_WORDS, BOUNDARY, INITIAL, HYPHEN, COMMA, CONTENT, NUMBER
cdef long long ARTICLE, CONJUNCTION, CLAUSE
cdef long long _ACRONYM, _ROMAN, _UNIT, _POINTER
cdef long long _ABSENT, _REUSE_WINDOW, _REUSE_MINIMUM
cdef long long WORD, BRACKETED, PRECEDED, DEFINED, PAIR, FIRST, BEFORE, LAST, INSIDE, LISTED

@cython.final
cdef class Features:
    cdef Aligner aligner
    cdef Words written, short, words
    cdef Evidence evidence
    cdef readonly long long[::1] row
    cdef readonly list names
    cdef long long _named, _filled, _site_features, short_key
    cdef long long[::1] used

    cdef inline void put(self, str name, long long value) noexcept
    cpdef void describe_site(self, str text, Site site)

    @cython.locals(reused=cython.long, spaces=cython.long, kind=cython.longlong)
    cdef void _describe_short_form(self, str form, str text, Py_ssize_t end)
    cpdef void describe_candidate(self, long long first, long long last, long long score) noexcept
    cdef void _describe_matches(self, long long first, long long last) noexcept

    @cython.locals(function_words_used=cython.long)
    cdef void _describe_skips(self, long long first, long long last) noexcept

    @cython.locals(matched=cython.long, spare=cython.long, first_matched=cython.long)
    cdef void _describe_initials(self, long long first, long long last) noexcept

    @cython.locals(taken=cython.longlong, absent=cython.long, explained=cython.long, idle=cython.long, first_explains=bint)
    cdef void _describe_leftovers(self, long long first, long long last) noexcept
    cdef bint _holds_letter(self, long long first, long long last, long long letter) noexcept
    cdef long long free_letter(self, long long letter, long long sign, long long taken) noexcept

    @cython.locals(content=cython.long, capitalised=cython.long, commas=cython.long, asides=cython.long, clause_words=cython.long)
    @cython.locals(conjunctions=cython.long, articles=cython.long, repeats_short=cython.long, capitals=cython.long)
    cdef void _describe_phrase(self, long long first, long long last) noexcept

    @cython.locals(length=cython.longlong)
    cdef void _describe_surroundings(self, long long first, long long last) noexcept
    cdef void _describe_evidence(self, long long first, long long last) noexcept
    cdef void _fetch_evidence(self, long long first, long long last, long long key, long long longer, long long shorter) noexcept
    cdef long long _opening_odds(self, long long word) noexcept
    cpdef bint is_known_pair(self, long long first, long long last, long long key) noexcept
