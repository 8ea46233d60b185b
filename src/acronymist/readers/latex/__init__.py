"""LaTeX, read without running TeX: tokens, macros, includes and acronym packages."""
