"""The formats in which `find` writes, and the marked view that the page shows."""
