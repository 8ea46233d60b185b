"""Training the generator's network and the paper's model, and their experiments."""
