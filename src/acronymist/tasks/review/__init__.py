"""A review: marked text, findings and glossary, as the page and the standalone report show them.

`reviewer` makes one, `decisions` and `downloads` turn a writer's verdicts into files, and `static`
holds the view.
"""
