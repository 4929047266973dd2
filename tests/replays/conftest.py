import pytest


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


@pytest.fixture
def worker(db, django_capture_on_commit_callbacks):
    """`with worker():` runs the tasks that are queued inside it."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
