"""What every part of the REST API shares (see docs/api.md)."""
