"""Battle reports: the pages for writing and reading one, and its files."""
