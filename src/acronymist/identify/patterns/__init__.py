"""The ways of writing a definition. Each only proposes sites, for the linker to judge."""
