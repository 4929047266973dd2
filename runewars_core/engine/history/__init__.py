"""A game's log: folding it into boards, and taking entries back."""
