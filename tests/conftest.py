import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from ontokit.errors import ModelError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """With `--dist loadfile`, one worker gets all of tests/web, so each browser starts once."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduling(LoadFileScheduling):
        def _split_scope(self, nodeid):
            return "tests/web" if nodeid.startswith("tests/web/") else super()._split_scope(nodeid)

    return Scheduling(config, log) if config.getvalue("dist") == "loadfile" else None


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the outside data in ../shared")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Run the real command in a scratch folder, and check its exit status."""

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "ontokit", *map(str, arguments)]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in result.stderr
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def nugget_installed():
    """Skips where the extra `nugget` or its data is missing, except in CI."""
    from ontokit import nugget

    try:
        nugget._need_extra()
        from ontokit.nugget.tagging import pipeline, wordnet

        pipeline(), wordnet()
    except ModelError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(str(error))
