"""The rules of `check`, each with its message."""
