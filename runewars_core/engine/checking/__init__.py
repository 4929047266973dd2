"""The parts of the check that `verify` puts together."""
