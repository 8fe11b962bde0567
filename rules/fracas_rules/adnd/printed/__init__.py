"""Reads a creature as stat blocks, monster lists and other programs write one."""
