"""The parts of `scripts/check_package.py`."""
