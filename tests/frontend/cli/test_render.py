import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from frontend.cli import main
from runewars_core.engine.gamefile import Header, write_game
from tests.engine.present.sample_games import HOSTILE, introductory


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(write_game(introductory().entries, Header(players=("Ana", HOSTILE))))
    return path


@pytest.fixture
def render(game, capsys, monkeypatch):
    def run(name, *options):
        out = game.parent / name
        monkeypatch.setattr(
            "sys.argv", ["runewars", "render", str(game), "--out", str(out), *options]
        )
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, out, capsys.readouterr().err

    return run


@pytest.mark.slow
def test_the_ending_chooses_the_kind(render):
    assert Image.open(render("new/a.PNG", "--at", "0", "--width", "640")[1]).size == (640, 360)
    assert Image.open(render("a.gif", "--from", "3", "--to", "8")[1]).n_frames > 3
    assert render("a.mp4", "--at", "3")[1].read_bytes()[4:8] == b"ftyp"
    assert "Ronda 1 de 8" in render("a.svg", "--at", "6", "--language", "es")[1].read_text("utf-8")


@pytest.mark.parametrize("options", [(), ("--report",)])
def test_an_html_file_needs_nothing_else_and_keeps_names_as_text(render, options):
    page = render("a.html", *options)[1].read_text("utf-8")
    assert "<script>alert" not in page
    assert "&lt;script&gt;alert" in page
    assert " src=" not in page
    assert "/static/" not in page


def test_the_report_has_a_picture_of_every_round(render):
    page = render("a.html", "--report")[1].read_text("utf-8")
    for number in range(1, introductory().board.round + 1):
        assert page.count(f"<title>Round {number} of 8</title>") == 1
        assert page.index(f"<h2>Round {number} of 8") < page.index(f"Round {number}. ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a.pdf",), "must end in one of"),
        (("a.png", "--at", "9999"), "no entry 9999"),
        (("a.png", "--width", "99999"), "pixels wide"),
        (("a.png", "--report"), "a report is an .html file"),
        (("a.png", "--from", "2"), "only for .gif and .mp4"),
        (("game.jsonl/a.png",), "a.png: it could not be written"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(render, game, arguments, message):
    status, _out, error = render(*arguments)
    assert (status, error.count("\n")) == (2, 1)
    assert message in error
    assert list(game.parent.iterdir()) == [game]


def test_a_cut_off_file_is_drawn_as_far_as_it_goes(render, game):
    game.write_bytes(game.read_bytes()[:-500])
    status, out, error = render("a.svg")
    assert (status, out.exists()) == (0, True)
    assert "cut off" in error


def test_a_tampered_file_is_drawn_up_to_the_fault_and_exits_1(render, game):
    lines = game.read_bytes().splitlines(keepends=True)
    game.write_bytes(b"".join(lines[:20] + lines[21:]))
    status, out, error = render("a.svg")
    assert (status, out.exists()) == (1, True)
    assert "entry 20" in error


@pytest.mark.slow
def test_a_page_is_made_without_a_data_folder(game):
    data, out = game.parent / "data", game.parent / "a.html"
    line = [sys.executable, "-m", "frontend.cli", "render", game, "--out", out, "--at", "3"]
    environment = {**os.environ, "RUNEWARS_DATA": str(data)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    subprocess.run(line, env=environment, cwd=Path(__file__).parents[3], check=True)
    assert (out.exists(), data.exists()) == (True, False)
