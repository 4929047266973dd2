"""A battle report: its first draft, what its author wrote, and all that it then holds."""
