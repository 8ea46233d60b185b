"""The compiled part: scanning, aligning and scoring, on plain arrays."""
