"""Lists of abbreviations: making one, writing it, and reading the user's own."""
