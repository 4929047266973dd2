"""The rules page, which refusals and findings link to."""
