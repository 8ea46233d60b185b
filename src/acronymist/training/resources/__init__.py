"""Building the lexicon, the word vectors and the inventory that ship."""
