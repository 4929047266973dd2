"""The army builder, the card browser, and their API."""
