"""Geometry: grids, barriers, sight and paths. It knows where fighters stand, and nothing of sheets or turns."""
