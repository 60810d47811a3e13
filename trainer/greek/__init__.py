"""Greek sounds, inflection and numbers."""
