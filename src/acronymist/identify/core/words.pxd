cimport cython

from acronymist.identify.core.scan cimport is_closing, is_opening, is_word_character, is_wrapping

cdef long long MAX_WORDS, MAX_LETTERS, _HASH_SEED, _HASH_MASK, _LOWER_CASE_BIT
cdef long long INNER, BOUNDARY, INITIAL
cdef long long SPACE, HYPHEN, SYMBOL, QUOTE, BRACKET, COMMA, EDGE
cdef long long CONTENT, NUMBER, ARTICLE, LINK, CONJUNCTION, CLAUSE, BODY, _SLOTS, _ROW, _NO_ROW

cpdef long long mix(long long hashed, long long value) noexcept

@cython.final
cdef class Words:
    cdef long long[::1] _listed
    cdef bytes _is_taken
    cdef long long _hash
    cdef bint _is_number
    cdef readonly long long count, length
    cdef readonly long long[::1] letter, standing, capital, word_of
    cdef readonly long long[::1] first_letter, start, end, gap, spaced, depth, role, sign, numeral, kind, hashed

    cpdef void clear(self) noexcept

    @cython.locals(spaced=bint)
    cpdef bint read(self, str text, Py_ssize_t start, Py_ssize_t end, bint whole_names) except -1

    @cython.locals(digit=bint, capital=bint, was_digit=bint, was_capital=bint)
    cdef Py_ssize_t _read_word(self, str text, Py_ssize_t index, Py_ssize_t end, bint whole_names) except -1

    @cython.locals(code=cython.longlong)
    cdef Py_ssize_t _read_lower_case(self, str text, Py_ssize_t index, Py_ssize_t end, long long standing) noexcept
    cdef void _add_folded(self, str letters, long long standing, bint capital, bint whole_names)
    cdef void _add_letter(self, long long code, long long standing, bint capital) noexcept

    @cython.locals(role=cython.longlong, at=cython.longlong)
    cdef void _close_word(self, Py_ssize_t end, long long gap, long long depth) noexcept
    cdef bint is_digit(self, long long index) noexcept
    cdef long long initial(self, long long word) noexcept
    cdef bint is_capitalised(self, long long word) noexcept
    cdef long long token_end(self, long long word) noexcept
    cdef bint heads_a_name(self, long long word) noexcept
    cdef bint is_locant(self, long long word) noexcept
    cdef bint follows_locant(self, long long word) noexcept
    cdef long long compound_end(self, long long word) noexcept
    cpdef long long key(self, long long first, long long last) noexcept

cdef long long _gap_of(Py_UCS4 character) noexcept

@cython.locals(broken=bint)
cdef Py_ssize_t _resumes_at(str text, Py_ssize_t index, Py_ssize_t end) except -1
