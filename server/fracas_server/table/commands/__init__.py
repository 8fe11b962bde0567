"""What each command does. `table/handle.py` says who may send it."""
