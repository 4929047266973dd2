"""The demo: simulated events, made through the real services from games that the bots play."""
