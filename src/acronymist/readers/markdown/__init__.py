"""Markdown in the dialects that people write, and the notebooks whose cells hold it.

`parsing` turns text into tokens that know their place. `blocks` and `inlines` write
them as prose, with the help of a module for each construct that needs more than a line.
"""
