"""Sockets, frames, HTTP and their limits. Nothing here knows of a table."""
