"""A document with its acronyms marked, as HTML: for the page, and for `find --format html`."""
