"""The formats in which `find` writes."""
