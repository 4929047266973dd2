"""Signing in and up, one's own account, and the owner's pages."""
