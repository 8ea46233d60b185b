"""Where short forms occur, defined or not, and what each occurrence means."""
