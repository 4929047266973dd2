"""Logs, metrics and health (see docs/hosting.md)."""
