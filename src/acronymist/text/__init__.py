"""What is true of text in any language: folding, sense keys, shapes, sentence edges, extents."""
