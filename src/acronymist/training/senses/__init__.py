"""Building the inventory that ships, and the model that ranks its senses."""
