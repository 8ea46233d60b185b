"""Made-up texts for the linker: rare ways to define, and decoys that define nothing."""
