cdef object _new, _set_text, _set_start, _set_end
cdef object _set_short, _set_long, _set_long_form, _set_score, _set_source
cdef object _set_meant, _set_origin, _set_span, _set_definition, _set_meaning
cdef object _set_definitions, _set_mentions

cpdef object make_span(str text, Py_ssize_t start, Py_ssize_t end)
cpdef object make_definition(short_span, long_span, str long_form, double score, str source)
cpdef object make_meaning(long_form, str origin)
cpdef object make_mention(span, definition, meaning)
cpdef object make_analysis(list definitions, list mentions)
