"""The parts of `scripts/package.py`. They use the standard library alone."""
