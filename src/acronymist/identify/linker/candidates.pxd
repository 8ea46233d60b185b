cimport cython

from acronymist.identify.core.alignment cimport Aligner
from acronymist.identify.core.evidence cimport Evidence
from acronymist.identify.core.features cimport Features
from acronymist.identify.core.forest cimport Forest
from acronymist.identify.core.site cimport Site
from acronymist.identify.core.words cimport Words

cdef long long MAX_SHORT_LETTERS, SPACE, HYPHEN, SYMBOL, QUOTE, BRACKET, COMMA, ARTICLE, INITIAL, NUMBER
cdef long long LONG_IN_BRACKETS, SHARED_WORDS, ABBREVIATIONS_HEADING, NO_EXTRA_WORDS
cdef long long ABBREVIATING_CUE, NAMING_CUE, _MAX_LEAD_IN

@cython.final
cdef class Option:
    cdef readonly Site site
    cdef readonly Py_ssize_t start, end
    cdef public double margin
    cdef readonly list row

@cython.final
cdef class Workspace:
    cdef readonly Words short, words
    cdef readonly Aligner aligner
    cdef readonly Features features
    cdef Forest _forest
    cdef long long _own_words
    cdef bint _described

    cpdef bint load(self, str text, Site site) except -1
    cpdef list options(self, str text, Site site)
    cdef long long _lead_in(self, Site site) noexcept
    cdef bint _may_end(self, Site site, long long last) noexcept

    @cython.locals(strict=bint, prepared=bint)
    cdef void _try_starts(self, str text, Site site, long long last, long long latest, list found)

    @cython.locals(compound=bint)
    cdef bint _may_start(self, long long first, long long last, bint strict) noexcept
    cdef bint _spells_cleanly(self, long long first, long long score) noexcept

    @cython.locals(opens=bint, used=bint)
    cdef bint _is_plausible(self, Site site, long long first, long long last, long long score) noexcept
    cdef Option _option(self, str text, Site site, long long first, long long last, long long score)

cdef Py_ssize_t _with_opening_marks(str text, Py_ssize_t start, Py_ssize_t limit, long long depth) except -1
cdef Py_ssize_t _with_closing_marks(str text, Py_ssize_t end, Py_ssize_t limit, long long depth) except -1
