"""Short forms for people who are naming something: numeronyms, and acronyms that are words."""
