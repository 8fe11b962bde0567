"""Readers that find fighters in a file and give each as a row of cells, whatever the rule set will make of it."""
