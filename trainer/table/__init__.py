"""The one loop that runs every game and drill."""
