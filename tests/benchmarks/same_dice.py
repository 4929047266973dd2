"""`python -P same_dice.py ARGS` is `runewars ARGS` with seeded dice, here or in the release."""

import random

from frontend.cli import main

if __name__ == "__main__":
    random.SystemRandom = lambda: random.Random(1)  # before Django loads the module that rolls
    main()
