"""Settings and wiring: the only place that picks adapters."""
