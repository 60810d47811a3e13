"""From samples to an answer: finding the speech, the recognisers, and the ear that drives them."""
