"""The demo: simulated events, made through the real services from games that the bots play."""

from frontend.demo.create import make_demo

__all__ = ["make_demo"]
