"""Making checkpoints from photos."""
