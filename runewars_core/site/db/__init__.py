"""The database as a whole: backups, and the data folder's lock."""
