"""The senses that a corpus defines: storing, merging, layering and ranking them."""
