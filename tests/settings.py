"""The site's settings, with a throw-away data folder and tasks that run at once."""

import atexit
import os
import shutil
import tempfile

# Tests never see the developer's own data, database or broker.
for name in list(os.environ):
    if name.startswith("RUNEWARS_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["RUNEWARS_DATA"] = tempfile.mkdtemp(prefix="runewars-test-")
atexit.register(shutil.rmtree, os.environ["RUNEWARS_DATA"], ignore_errors=True)

from runewars_core.site.settings import *  # noqa: E402, F403
from runewars_core.site.settings import DATA_DIR, DATABASES  # noqa: E402

if os.environ.get("TEST_DATABASE") == "postgresql":
    # It points nowhere until the fixtures have started a server.
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.postgresql",
        "HOST": str(DATA_DIR),
        "USER": "runewars",
        "NAME": "runewars",
    }
else:
    # A file, so that threads share it as they do under `serve`.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["CONN_MAX_AGE"] = 0
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
