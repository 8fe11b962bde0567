"""Readers of maps: their grids, walls and tokens."""
