"""Search: one term widened, a whole query rewritten, the syntaxes of engines, and synonym files."""
