"""Carries a whole table out of a database as a file, and checks one on its way in."""
