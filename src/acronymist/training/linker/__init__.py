"""Training the linker: its labels, rows, corpus evidence and trees."""
