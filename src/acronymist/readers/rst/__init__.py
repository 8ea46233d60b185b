"""reStructuredText, with Sphinx's roles, directives and configuration.

It is parsed here because docutils gives no columns and is slow, and tree-sitter-rst leaves tables
and the bodies of directives unparsed.
"""
