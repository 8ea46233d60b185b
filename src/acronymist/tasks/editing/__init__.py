"""Edits, and applying them to a source file so that every other byte stays."""
