"""schemathesis makes requests from our own schema, sound and unsound. None is a server error.

CI tries a few operations. With FUZZ_SECONDS, all are tried, and again until the time is up.
"""

import itertools
import re
import time
from collections import Counter
from random import Random

import hypothesis
import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from schemathesis import GenerationMode

from runewars_core.site.accounts.tokens import create_token
from runewars_core.site.web.rate_limits import LIMITS, Limit
from tests.access.site_with_secrets import SiteWithSecrets
from tests.fuzz.fuzz_loop import FIRST, SECONDS

pytestmark = pytest.mark.slow

OPERATIONS_IN_CI = 10
SETTINGS = hypothesis.settings(
    max_examples=8 if SECONDS else 4,
    phases=[hypothesis.Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(hypothesis.HealthCheck),
)


@pytest.fixture
def world(make_user, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setitem(LIMITS, "write", Limit(10**9, 60))
    return SiteWithSecrets(make_user)


@pytest.fixture
def schema(world):
    """As Django's own test client does, keep the test's connection open between requests."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def real_rows(world, path):
    """Made-up addresses would nearly all end at "not found"."""
    route = path.replace("{", "<").replace("}", ">")
    return re.fullmatch(
        re.sub(r"<(\w+)>", r"(?P<\1>[^/]+)", route), world.address(route)
    ).groupdict()


def test_no_request_is_a_server_error(schema, world):
    rng = Random(FIRST)
    world.day.do.update_event(changes={"pairings_public": True, "standings_public": True})
    token = create_token(user=world.users["owner"], name="test", key=world.game.key)
    headers = {
        "Authorization": f"Bearer {token}",
        "Player-Key": world.keys["player"],
        "Seat-Token": world.game.seat(0).token,
    }
    statuses, errors, tried = Counter(), {}, set()

    def try_out(operation, mode):
        @hypothesis.seed(rng.random())
        @SETTINGS
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def send(case):
            if rng.random() < 0.85:
                case.path_parameters = real_rows(world, operation.path)
            with transaction.atomic():
                response = case.call(headers=headers)
                transaction.set_rollback(True)
            statuses[response.status_code] += 1
            tried.add(operation.label)
            if response.status_code >= 500:
                errors[operation.label] = f"{case.path_parameters} {case.query} {case.body!r:.500}"

        try:
            send()
        except (hypothesis.errors.Unsatisfiable, schemathesis.core.control.SkipTest):
            assert mode is GenerationMode.NEGATIVE  # It takes nothing that could be unsound.

    operations = [found.ok() for found in schema.get_all_operations()]
    rng.shuffle(operations)
    end = time.monotonic() + SECONDS
    timed = itertools.takewhile(lambda _: time.monotonic() < end, itertools.cycle(operations))
    for operation in (
        itertools.chain(operations, timed) if SECONDS else operations[:OPERATIONS_IN_CI]
    ):
        for mode in GenerationMode:
            try_out(operation, mode)
    print(f"\n{len(tried)} of {len(operations)} operations: {dict(statuses)}")
    assert not errors
    assert statuses[200]
    assert statuses[400]
