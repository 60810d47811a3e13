"""Reading and checking word lists."""
