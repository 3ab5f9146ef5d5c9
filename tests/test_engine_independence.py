import subprocess
import sys

from tests.support.server import ROOT

COLLECT_WITHOUT_DJANGO = """
import sys
sys.modules["django"] = None
import pytest
sys.exit(pytest.main(["-p", "no:django", "--collect-only", "-q", "tests/game", "tests/trainer"]))
"""


def test_engine_and_trainer_tests_load_without_django():
    command = [sys.executable, "-c", COLLECT_WITHOUT_DJANGO]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stdout
