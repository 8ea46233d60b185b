"""The per-letter model of the short forms that people make of a phrase."""
