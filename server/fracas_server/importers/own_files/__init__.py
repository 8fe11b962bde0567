"""Fracas's own files of one character and of a library."""
