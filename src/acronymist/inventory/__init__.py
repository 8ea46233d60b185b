"""The senses that a corpus defines: storing, merging and ranking them."""
