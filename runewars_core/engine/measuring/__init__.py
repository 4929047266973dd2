"""Measuring the components in the box: with a ruler or from a photo, and on paper as a check."""
