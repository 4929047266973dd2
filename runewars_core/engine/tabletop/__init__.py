"""Helping a person to play or record: proposals, short accounts and previews."""
