"""What fits other libraries: a spaCy component, and Arrow schemas of the results.

spaCy finds its component through an entry point, so its interface is its name and settings there.
"""
