"""Training a small tagger, from labelled sentences and from raw text."""
