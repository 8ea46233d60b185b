"""Human languages: `Language`, a neutral one, and a folder of data for each of the others."""
