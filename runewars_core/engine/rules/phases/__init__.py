"""The round and its phases, and one unit's activation."""
