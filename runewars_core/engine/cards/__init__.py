"""Cards, components and measurements."""
