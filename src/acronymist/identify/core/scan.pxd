cimport cython

cdef Py_ssize_t REACH, MAX_LENGTH, _STEM_LENGTH, _TRIGRAM_MASK
cdef long long _STEM_HASH_MASK

@cython.final
cdef class Keywords:
    cdef long long _mask
    cdef long long[::1] _hashes
    cdef unsigned short[::1] _lengths

    @cython.locals(first=cython.long, last=cython.long)
    cdef bint has(self, str text, Py_ssize_t start, Py_ssize_t end) except -1
    cdef long long _slot(self, long long hashed) noexcept

cdef long _ends(long first, long last) noexcept

@cython.locals(hashed=cython.longlong, code=cython.longlong)
cdef long long _stem_hash(str text, Py_ssize_t start, Py_ssize_t end) except -1

cpdef bint is_capital(Py_UCS4 character) noexcept
cpdef bint is_letter(Py_UCS4 character) noexcept
cpdef bint is_opening(Py_UCS4 character) noexcept
cpdef bint is_closing(Py_UCS4 character) noexcept
cpdef bint is_wrapping(Py_UCS4 character) noexcept
cpdef bint is_word_character(Py_UCS4 character) noexcept
cpdef bint is_unspaced(Py_UCS4 character) noexcept
cpdef bint is_caseless(Py_UCS4 character) noexcept

@cython.final
cdef class Sought:
    cdef Keywords keywords
    cdef bytes marks, trigrams

@cython.locals(index=Py_ssize_t, done=Py_ssize_t, trigram=Py_ssize_t, narrowed=bytes)
@cython.locals(codes=cython.p_uchar, marks=cython.p_uchar, trigrams=cython.p_uchar)
cpdef tuple scan(str text, Sought wanted)

@cython.locals(opening=Py_ssize_t, brackets=list, anchors=list, keywords=list)
cdef Py_ssize_t _scan_to_space(str text, Py_ssize_t index, Keywords wanted, list opened, tuple found) except -1
cdef Py_ssize_t _end_of_word(str text, Py_ssize_t start, list anchors) except -1
cdef bint _goes_on(str text, Py_ssize_t index, bint has_capital) except -1
cpdef bint ends_clause(str text, Py_ssize_t index) except -1
cdef bint _starts_paragraph(str text, Py_ssize_t index, bint after_return) except -1
cdef bint _ends_abbreviated_word(str text, Py_ssize_t stop) except -1

@cython.locals(limit=Py_ssize_t)
cpdef Py_ssize_t clause_start(str text, Py_ssize_t end, int words) except -1

@cython.locals(limit=Py_ssize_t)
cpdef Py_ssize_t clause_end(str text, Py_ssize_t start, int words) except -1
cdef bint _is_inside_phrase(str text, Py_ssize_t tab) except -1
cpdef Py_ssize_t cue_word_start(str text, Py_ssize_t end) except -1

@cython.locals(limit=Py_ssize_t)
cpdef Py_ssize_t cue_word_end(str text, Py_ssize_t start) except -1
cpdef Py_ssize_t trim_start(str text, Py_ssize_t start, Py_ssize_t end) except -1
cpdef Py_ssize_t trim_end(str text, Py_ssize_t start, Py_ssize_t end) except -1
cpdef bint is_padding(Py_UCS4 character) noexcept
