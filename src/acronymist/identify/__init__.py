"""From a text to its analysis. Patterns and the tagger propose, and the linker decides."""
