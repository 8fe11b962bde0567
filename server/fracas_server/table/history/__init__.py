"""The play that stands, and the ways to change it. Each appends an entry: the journal is never erased."""
