"""From rows of cells to the fighters of a rule set, and back to a file."""
