"""Serving HTTP: the server, middleware, rate limits and retry keys."""
