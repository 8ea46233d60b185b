"""Writing Word files: a table of abbreviations, and a reviewed copy of a document."""
