"""What the terminal and the page share: recognisers, voices, sittings and the clinic."""
