"""One process owns a data folder."""

from tests.fixtures.sites import Process, free_port


def test_a_served_folder_is_refused_to_all_but_those_who_only_visit(serve, runewars, tmp_path):
    site, backup = serve(), tmp_path / "site.zip"
    for visit in (("backup", backup), ("sign-in-link",)):
        process = runewars(*visit)
        assert process.finish() == 0, process.output

    port = ("--port", free_port())
    for command in (("restore", backup, "--replace"), ("serve", *port), ("web", *port)):
        process = Process(command, tmp_path / "data").start()
        try:
            assert process.finish() == 2
        finally:
            process.stop()
        assert "folder is in use" in process.output

    site.kill()
    process = runewars("restore", backup, "--replace")
    assert process.finish() == 0, process.output
