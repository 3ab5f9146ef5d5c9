"""Builds the wheel, and runs its command away from the source tree."""

import json
import shutil
import subprocess
import sys
import zipfile

from tests.support.form_client import Page
from tests.support.server import ROOT, open_url, run_server

RUN_ENTRY_POINT = """
from importlib.metadata import distribution
distribution("blackjack-trainer").entry_points["blackjack-trainer"].load()()
"""


def test_wheel_serves_pages_and_static_files(tmp_path):
    source_directory, install_directory = tmp_path / "source", tmp_path / "site-packages"
    # The build clears the collected static files, which other tests are serving.
    ignore = shutil.ignore_patterns(".*", "__pycache__", "collected", "tests", "dist")
    shutil.copytree(ROOT, source_directory, ignore=ignore)
    build_command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    subprocess.run(build_command, cwd=source_directory, check=True, timeout=300)
    (wheel_path,) = source_directory.glob("dist/*.whl")
    with zipfile.ZipFile(wheel_path) as wheel:
        wheel.extractall(install_directory)
    shutil.rmtree(source_directory)

    command = [sys.executable, "-c", RUN_ENTRY_POINT, "--port", "0", "--workers", "1"]
    with run_server(command, cwd=install_directory, PYTHONPATH="") as (_, url):
        page = Page(open_url(f"{url}/", timeout=60).read().decode())
        assert {"hit", "stand"} <= page.moves
        static_paths = [
            attributes.get("src") or attributes["href"]
            for tag, attributes in page.tags
            if tag in ("script", "link")
        ]
        assert {open_url(url + path, timeout=30).status for path in static_paths} == {200}
        response = open_url(f"{url}/hand/?hand=A,7&dealer=9&format=json", timeout=30)
        assert json.load(response)["advice"] == "hit"
