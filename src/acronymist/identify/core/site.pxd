cimport cython

@cython.final
@cython.freelist(32)
cdef class Site:
    cdef public int pattern, cue, items_before, other_items, extra_words, heading
    cdef public Py_ssize_t short_start, short_end, start, end, joined_start, joined_end
    cdef public int lead_in, ending, spelled_entries, words_between
    cdef public bint owns_joined, is_announced, is_plain, is_given, is_trade

    cdef void _fill(self, int pattern, Py_ssize_t short_start, Py_ssize_t short_end, Py_ssize_t start, Py_ssize_t end) noexcept
    cpdef bint long_form_follows(self) noexcept

@cython.locals(site=Site)
cpdef Site make_site(int pattern, Py_ssize_t short_start, Py_ssize_t short_end, Py_ssize_t start, Py_ssize_t end)
