"""Sheets as people read and change them, whatever the rule set."""
