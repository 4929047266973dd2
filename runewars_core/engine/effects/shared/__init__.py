"""The effects and conditions that two or more cards use."""
