"""The one loop that runs every game and drill, as a pure function. Start at `step.py`."""
