"""Spelling out short forms, in the grammar of their sentence."""
