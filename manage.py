#!/usr/bin/env python
"""Django's own commands, with the site's settings. Once installed, this is `runewars manage`."""

import sys

from frontend.cli import cli

if __name__ == "__main__":
    cli(["manage", *sys.argv[1:]])
