#!/usr/bin/env python
"""Django's own commands, with the site's settings."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "runewars_core.site.settings")
    execute_from_command_line(sys.argv)
