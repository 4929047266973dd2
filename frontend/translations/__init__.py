"""The developers' tool for the Spanish catalogues (see docs/translating.md)."""
