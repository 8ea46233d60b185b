"""Running a tagger on what the patterns left in doubt, with the hints that it needs."""
