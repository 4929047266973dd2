import os
import re
import subprocess
import sys
from uuid import uuid4

from runewars_core.site.accounts.tokens import create_token
from tests.fixtures.prerequisites import ROOT


def test_the_worked_example_prints_what_the_docs_say(live_site, user):
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    printed = re.search(r"python example.py\n(.*?)```", page, re.DOTALL)[1]
    token = create_token(user=user, name="example", key=uuid4())
    env = {**os.environ, "SITE": live_site.url, "TOKEN": token, "no_proxy": "*"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=env, capture_output=True, text=True, check=False
    )
    assert done.stdout == printed, done.stderr
