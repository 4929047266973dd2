"""When a post or a mail that failed is tried again."""

import datetime

CLAIM = datetime.timedelta(minutes=2)  # after which another worker may take over
FIRST_WAIT = datetime.timedelta(seconds=15)
LONGEST_WAIT = datetime.timedelta(minutes=30)
GIVE_UP = datetime.timedelta(days=1)
MOST_FAILURES = 54  # of a mail, which takes about as long


def back_off(failures: int) -> datetime.timedelta:
    return min(FIRST_WAIT * (1 << min(failures - 1, 10)), LONGEST_WAIT)
