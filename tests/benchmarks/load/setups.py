"""The two ways to run the site, from any version's source, and the CPU time that they use."""

import os
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.load.browser import Address
from tests.fixtures.production import Proxy, production_settings
from tests.fixtures.servers import Postgres, Redis
from tests.fixtures.sites import Process, Served

WEB_PROCESSES = 2
_PREPARE = """
from uuid import uuid4
from django.core.management import call_command
from django.test import Client
from runewars_core.site.accounts import people, tokens
call_command("migrate", verbosity=0)
owner, client = people.first_owner(), Client()
client.force_login(owner)
print(people.__file__)
print(tokens.create_token(user=owner, name="load", key=uuid4()), client.session.session_key)
"""


@dataclass(frozen=True)
class Site:
    address: Address
    token: str  # the owner's, for the API
    session: str  # and for a browser
    pids: list[int]
    data: Path | None = None  # a laptop's folder

    def cpu_seconds(self):
        """Of its processes and all that they have started, from /proc."""
        ticks, children = {}, defaultdict(list)
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):  # It has just ended.
                pid, fields = int(stat.parent.name), stat.read_text().rpartition(")")[2].split()
                ticks[pid] = sum(map(int, fields[11:15]))
                children[int(fields[1])].append(pid)

        def with_children(pid):
            return ticks[pid] + sum(map(with_children, children[pid]))

        return sum(map(with_children, self.pids)) / os.sysconf("SC_CLK_TCK")


def _owner(source, data, env):
    shell = Process(["manage", "shell", "-v0", "-c", _PREPARE], data, env, cwd=source).start()
    assert shell.finish() == 0, shell.output
    *_, module, secrets = shell.output.splitlines()
    assert Path(module).resolve().is_relative_to(source.resolve()), f"{module} is another version's"
    return secrets.split()


@contextmanager
def laptop(source):
    with TemporaryDirectory() as folder, ExitStack() as running:
        data, env = Path(folder, "data"), {"PYTHONPATH": str(source)}
        owner, serve = _owner(source, data, env), Served(["serve"], data, env, cwd=source)
        running.callback(serve.start().kill)
        yield Site(Address(serve.port), *owner, [serve.process.pid], data)


@contextmanager
def server(source):
    """All that deploy/compose.yaml starts."""
    with (
        TemporaryDirectory() as folder,
        Postgres(fsync=True) as postgres,
        Redis() as redis,
        ExitStack() as running,
    ):
        data = Path(folder, "data")
        env = production_settings(postgres.new_database(), redis.url) | {"PYTHONPATH": str(source)}
        owner = _owner(source, data, env)
        commands = (["worker", "check"], ["worker", "render"], ["beat"])
        workers = [Process(command, data, env, cwd=source) for command in commands]
        webs = [Served(["web"], data, env, cwd=source) for _ in range(WEB_PROCESSES)]
        for process in (*workers, *webs):
            running.callback(process.start().stop)
        proxy = running.enter_context(Proxy(Path(folder), env["RUNEWARS_URL"], webs))
        pids = [each.process.pid for each in (*workers, *webs, proxy, redis)]
        pids.append(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        yield Site(Address(proxy.port, proxy.trust), *owner, pids)
