"""From paths and bytes to documents: detection and limits here, and a folder for each family."""
