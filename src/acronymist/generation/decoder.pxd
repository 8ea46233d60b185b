cimport cython

cdef float DAMPING, MAX_SCORE, INSERTION_BIAS, SKIP_BIAS
cdef Py_ssize_t SYMBOLS, WAYS, KEY_WIDTH, LINK_WIDTH
cdef Py_ssize_t LETTERS_BACK, LETTERS_ON, SAME_WORD, WORDS_BACK, WORDS_ON

@cython.final
cdef class NetworkDecoder:
    cdef readonly object codes, sources, moves, pointer, weights
    cdef object _layers, _keys, _views, _seen_array, _recalled_array, _squashed_array
    cdef object _situation_array, _plan_array, _heads_array, _matches_array
    cdef Py_ssize_t _places, _width, _turn
    cdef int[::1] _symbols, _word_of
    cdef float[:, ::1] _embeddings, _pointer, _seen, _recalled, _squashed, _situation
    cdef float[:, ::1] _letter_heads, _heads, _matches, _scores
    cdef float[:, :, ::1] _used

    @cython.locals(scores="float[:, ::1]", costs="float[::1]", skipped=float, score=float)
    @cython.locals(place=Py_ssize_t, origin=Py_ssize_t, target=Py_ssize_t, skip=Py_ssize_t)
    @cython.locals(words_on=Py_ssize_t, jump=Py_ssize_t)
    cdef object _moves(self, heads)

    @cython.locals(count=Py_ssize_t, row=Py_ssize_t, text=str)
    cpdef void weigh(self, list texts, list parents)

    @cython.locals(width=Py_ssize_t, places=Py_ssize_t, turn=Py_ssize_t, embedded=Py_ssize_t, at=Py_ssize_t)
    cdef void _recall(self, Py_ssize_t row, Py_ssize_t parent, Py_ssize_t last) noexcept

    @cython.locals(old=Py_ssize_t, at=Py_ssize_t, scale=float, state=float)
    cdef void _update(self, Py_ssize_t row) noexcept

    @cython.locals(word_used=float, shared=float, score=float, places=Py_ssize_t, turn=Py_ssize_t)
    @cython.locals(by_symbol=Py_ssize_t, again=Py_ssize_t, place=Py_ssize_t, way=Py_ssize_t, at=Py_ssize_t)
    cdef void _score(self, Py_ssize_t row) noexcept

cdef float _clipped(float score) noexcept

cdef object _rows(Py_ssize_t rows, Py_ssize_t columns)
