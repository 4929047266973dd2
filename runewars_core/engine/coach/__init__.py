"""The coach: what a finished game's players could have done better, and how much was luck."""
