"""The GM's last word: on a result, and on a fighter's state."""
