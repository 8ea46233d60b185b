"""What is true of text in any language: folding, sense keys, extents and word counts."""
