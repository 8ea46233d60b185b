"""Human languages: `Language`, a folder of data for each, and which of them a text is in."""
