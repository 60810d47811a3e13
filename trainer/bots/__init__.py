"""Players with a fallible memory."""
