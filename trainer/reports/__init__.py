"""Charts and paperwork."""
