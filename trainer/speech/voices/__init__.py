"""The synthesisers, and the narrator that chooses among them."""
