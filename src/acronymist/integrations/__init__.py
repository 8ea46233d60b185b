"""Components for other libraries, which find them through entry points.

Private: their interface is their names and settings in those libraries.
"""
