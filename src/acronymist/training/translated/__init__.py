"""Training the model of translated pairs: its dictionary, its counts and its trees."""
