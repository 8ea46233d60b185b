cimport cython

from acronymist.identify.core.alignment cimport Aligner
from acronymist.identify.core.evidence cimport Evidence
from acronymist.identify.core.features cimport Features
from acronymist.identify.core.scan cimport is_word_character
from acronymist.identify.core.site cimport Site
from acronymist.identify.core.words cimport Words

cdef long long ARTICLE, CLAUSE, COMMA, CONTENT, HYPHEN, LINK, NUMBER, PEOPLE, QUOTE
cdef long long INSIDE, LISTED
cdef long long _ABSENT, _UNKNOWN, _JOINT_LENGTH

@cython.final
cdef class Context:
    cdef Features _features
    cdef Aligner _aligner
    cdef Words _short, _words
    cdef Evidence _evidence
    cdef Site _site
    cdef bint _has_sibling
    cdef long long _marks, _attached

    @cython.locals(mark=cython.longlong, after=Py_ssize_t)
    cdef void note_site(self, str text, Site site)
    cdef void describe(self, long long first, long long last) noexcept

    @cython.locals(count=cython.long, word=cython.longlong)
    cdef long long name_words_before(self, long long first) noexcept

    @cython.locals(count=cython.long)
    cdef long long lower_case_words(self, long long first, long long last) noexcept

    @cython.locals(opens=bint, head=cython.longlong, capitalised=cython.long, after=cython.longlong)
    cdef void _describe_name(self, long long first, long long last) noexcept

    @cython.locals(cut=cython.long, compounds=cython.long, unused=cython.long, taken=cython.long, word=cython.longlong, end=cython.longlong)
    cdef void _describe_compounds(self, long long first, long long last) noexcept
    cdef long long _ending(self, long long word) noexcept

    @cython.locals(taken=cython.longlong, signs=cython.long, number=cython.long, echoes=cython.long, skipped=cython.long, repeats=bint, distance=cython.longlong)
    cdef void _describe_spare_letters(self, long long first, long long last) noexcept
    cdef void _describe_evidence(self, long long first, long long last) noexcept

@cython.locals(start=Py_ssize_t, end=Py_ssize_t, reach=Py_ssize_t)
cdef bint _has_sibling(str text, Site site) except -1
