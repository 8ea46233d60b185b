"""Plain text, and the markup languages that are written by hand or as XML."""
