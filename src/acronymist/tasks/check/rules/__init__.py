"""The rules of `check`. Each yields problems, with their messages and the signals to judge by."""
