"""Building the lexicon, the word vectors and the model behind `check`."""
