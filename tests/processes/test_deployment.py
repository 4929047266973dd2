"""The files in deploy/. No container engine is needed: their commands are run directly."""

import json
import re
import shutil
import subprocess
import tomllib

import httpx
import pytest
import yaml

from tests.fixtures.prerequisites import ROOT, program, wait_until
from tests.fixtures.production import DEPLOY, EXAMPLE, Proxy, production_settings

pytestmark = pytest.mark.slow

SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done


def test_compose_accepts_the_file_with_the_example_settings(tmp_path):
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy")
    shutil.copy(folder / "runewars.env.example", folder / "runewars.env")
    done = run(program("docker-compose"), "--env-file", "runewars.env", "config", cwd=folder)
    services = yaml.safe_load(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert services["check"]["environment"]["DATABASE_URL"].endswith("@postgres/runewars")


def test_systemd_accepts_the_units_which_run_the_same_commands_as_compose(tmp_path):
    commands = set()
    for unit in (DEPLOY / "systemd").iterdir():
        text = unit.read_text()
        commands |= set(re.findall(r"ExecStart=\S+ ([a-z ]+?)(?: --.*)?\n", text))
        # It checks that the program exists.
        (tmp_path / unit.name).write_text(text.replace("/opt/runewars/bin/runewars", "/bin/true"))
    done = run(program("systemd-analyze"), "verify", *tmp_path.iterdir())
    assert "runewars" not in done.stderr
    assert commands == {
        " ".join(service["command"]).split(" --")[0]
        for service in SERVICES.values()
        if service["image"] == "runewars"
    }


def test_the_sites_home_is_not_hidden_from_its_postgresql_client():
    for unit in (DEPLOY / "systemd").glob("*.service"):
        assert "Environment=HOME=/var/lib/runewars\n" in unit.read_text(), unit.name


def test_the_image_is_given_everything_that_the_wheel_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    lines = re.findall(r"(?m)^COPY ([^-].*) \S+$", (DEPLOY / "Dockerfile").read_text())
    copied = {name for line in lines for name in line.split()}
    assert copied >= {*packages, "pyproject.toml", project["project"]["readme"]}
    assert copied == set(re.findall(r"(?m)^!(.*)$", (ROOT / ".dockerignore").read_text()))
    assert all((ROOT / name).exists() for name in copied)


def test_the_example_settings_do_not_start_until_they_are_filled_in(runewars):
    process = runewars("manage", "check", env=EXAMPLE)
    assert process.finish() == 2
    assert "RUNEWARS_SECRET_KEY must be 50 or more random characters" in process.output
    assert "Traceback" not in process.output


@pytest.fixture
def production(postgres_url, redis_server):
    return {**production_settings(postgres_url, redis_server.url), "RUNEWARS_SWEEP_SECONDS": "1"}


def test_check_deploy_is_clean(runewars, production):
    check = runewars("manage", "check", "--deploy", "--fail-level=WARNING", env=production)
    assert check.finish() == 0, check.output
    assert "no issues (0 silenced)" in check.output


def test_the_compose_commands_serve_one_site_behind_tls(
    runewars, production, redis_server, tmp_path
):
    def start(service):
        command = [word.replace("0.0.0.0", "127.0.0.1") for word in SERVICES[service]["command"]]
        return runewars(*command, env=production)

    def probe(web, path):
        headers = {"Authorization": f"Bearer {production['RUNEWARS_METRICS_TOKEN']}"}
        return httpx.get(web.url + path, headers=headers, trust_env=False, timeout=60)

    first = start("web-1")
    assert probe(first, "/readyz").json()["database"] == "not migrated"
    assert start("migrate").finish() == 0
    workers = [start(service) for service in ("check", "render", "beat")]
    link = runewars("sign-in-link", env=production).wait_for(r"https://\S+")
    webs = [first, start("web-2")]
    assert probe(first, "/readyz").json() == {"status": "ok", "database": "ok", "redis": "ok"}

    with Proxy(tmp_path, production["RUNEWARS_URL"], webs) as proxy, proxy.client() as client:
        page = client.get(link)
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        assert "Secure" in page.headers["Set-Cookie"]
        form = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        assert client.post(link, data=form, headers={"Referer": link}).status_code == 302
        for _ in webs:
            assert client.get("/api/v1/me/").json()["is_owner"]
        assert all("api/v1/me/" in web.output for web in webs)
        assert client.get("/accounts/sign-up/").status_code == 403
        home = client.get("/")
        assert home.headers["Content-Encoding"] == "gzip"
        for _ in webs:
            sheet = client.get(re.search(r'/static/[^"]+all.css', home.text)[0])
            assert sheet.headers["Content-Encoding"] == "gzip"
            assert "immutable" in sheet.headers["Cache-Control"]
        assert client.get("/metrics").status_code == 404

        # A change made by any process reaches the viewers of both.
        with (
            client.stream("GET", "/live/?channel=news") as one,
            client.stream("GET", "/live/?channel=news") as two,
        ):
            assert all("runewars_live_viewers 1.0" in probe(web, "/metrics").text for web in webs)
            code = "from runewars_core.site.live import publish; publish('news')"
            assert runewars("manage", "shell", "-c", code, env=production).finish() == 0
            assert "event: changed" in one.iter_lines()
            assert "event: changed" in two.iter_lines()

        code = "from tests.processes.sample_site import *; upload_and_wait_for_the_check()"
        upload = runewars("manage", "shell", "-c", code, env=production)
        assert (upload.finish(), upload.output.split()[-1]) == (0, "verified")
        workers[0].wait_for('"task": "replays.check_game", "state": "SUCCESS"')

        [game] = client.get("/api/v1/games/?mine=true").json()["results"]
        renders = f"/api/v1/games/{game['id']}/renders/"
        asking = {"X-CSRFToken": client.cookies["csrftoken"], "Referer": link}
        clip = {"form": "mp4", "start": 1, "end": 2, "width": 640}
        render = client.post(renders, json=clip, headers=asking).raise_for_status().json()["id"]
        video = f"{renders}{render}/file/"
        wait_until(lambda: client.get(video).status_code == 200, "the video")
        part = client.get(video, headers={"Range": "bytes=4-7"})
        assert (part.status_code, part.content) == (206, b"ftyp")

        never_swept = "runewars_last_sweep_timestamp_seconds 0.0"
        wait_until(lambda: never_swept not in probe(first, "/metrics").text, "a sweep")
        assert 'runewars_queued_tasks{queue="render"} 0.0' in probe(first, "/metrics").text
        for process in (*webs, *workers):
            assert all(json.loads(line)["level"] for line in process.output.splitlines())

        first.kill()
        redis_server.stop()
        assert [client.get("/accounts/").status_code for _ in webs] == [200, 200]
        assert probe(webs[1], "/readyz").json()["status"] == "degraded"

        webs[1].kill()
        assert client.get(link, headers={"Referer": link}).status_code in (502, 503)
        wait_until(lambda: "http.log.error" in proxy.log.read_text(), "the proxy's error line")

    logs = proxy.log.read_text() + "".join(web.output for web in webs)
    assert "/accounts/link/<str:secret>/" in logs
    assert link.split("/")[-2] not in logs
