cimport cython

from acronymist.identify.core.alignment cimport Aligner
from acronymist.identify.core.context cimport Context
from acronymist.identify.core.evidence cimport Evidence
from acronymist.identify.core.features cimport Features
from acronymist.identify.core.forest cimport Forest
from acronymist.identify.core.scan cimport Keywords
from acronymist.identify.core.site cimport Site
from acronymist.identify.core.words cimport Words
from acronymist.identify.linker.obvious cimport obvious_start

cdef long long MAX_SHORT_LETTERS, SPACE, HYPHEN, SYMBOL, QUOTE, BRACKET, COMMA, ARTICLE, INITIAL, NUMBER
cdef Keywords _GREEK_ENDINGS
cdef list _NO_ROW
cdef long long PRECEDED, AT_MARK, AT_PHRASE, _FAR_BEHIND, _LEAST_LOOSE_SCORE, _IMPLAUSIBLE, _NO_CANDIDATE, _MIN_GREEK_NAME

@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class Option:
    cdef readonly Site site
    cdef readonly Py_ssize_t start, end
    cdef public double margin
    cdef readonly list row

    cdef void _fill(self, Site site, Py_ssize_t start, Py_ssize_t end) noexcept

@cython.final
cdef class Workspace:
    cdef readonly Words written, short, words
    cdef readonly Aligner aligner
    cdef readonly Features features
    cdef Context _context
    cdef Evidence _evidence
    cdef Forest _forest
    cdef double _obvious_margin
    cdef long long[::1] _scores, _keys
    cdef long long _own_words
    cdef bint _described

    cpdef bint load(self, str text, Site site) except -1

    @cython.locals(run=cython.long, may_be_named=bint)
    cdef void _read_spelling(self, str text, Py_ssize_t start, Py_ssize_t end)

    @cython.locals(lead_in=cython.longlong, obvious=Option)
    cpdef list options(self, str text, Site site)

    @cython.locals(first=cython.longlong)
    cpdef Option obvious(self, str text, Site site)
    cdef bint _may_end(self, Site site, long long last) noexcept

    @cython.locals(spells=bint, best=cython.longlong, prepared=bint)
    cdef void _try_starts(self, str text, Site site, long long last, long long latest, list found)

    @cython.locals(compound=bint)
    cdef bint _may_start(self, str text, Site site, long long first, long long last) except -1
    cdef void _fetch_pairs(self, long long last, long long latest) noexcept
    cdef bint _gives_first_letter(self, long long first, long long last) noexcept
    cdef bint _is_name(self, long long first, long long last) noexcept
    cdef bint _spells_cleanly(self, long long first, long long score) noexcept

    @cython.locals(used=bint)
    cdef bint _is_plausible(self, long long first, long long last, long long score) noexcept

    @cython.locals(idle=cython.long, is_idle=bint)
    cdef long long _idle_words(self, long long first, long long last) noexcept

    @cython.locals(is_chemical=bint)
    cdef bint _is_vouched_for(self, Site site, long long first, long long last) noexcept
    cdef Option _scored(self, str text, Site site, long long first, long long last)

    @cython.locals(option=Option)
    cdef Option _option(self, str text, Site site, long long first, long long last)

cdef Py_ssize_t _with_opening_marks(str text, Py_ssize_t start, Py_ssize_t limit, long long depth) except -1
cdef Py_ssize_t _with_closing_marks(str text, Py_ssize_t end, Py_ssize_t limit, long long depth) except -1
