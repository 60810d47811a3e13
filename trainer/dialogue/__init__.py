"""Words to moves, and events to Greek."""
