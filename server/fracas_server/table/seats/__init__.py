"""What holds for seats whatever the command: their names, and what a merged one hands on."""
