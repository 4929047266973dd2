"""A game's log: folding it into boards, taking entries back, and bounding one from a file."""
