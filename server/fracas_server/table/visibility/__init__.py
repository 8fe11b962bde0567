"""Who can see what: tokens, the board, names and cards."""
