"""A pytest plugin. CI passes --fail-on-skip, so that a missing program cannot hide a test."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.option.fail_on_skip and reporter.stats.get("skipped"):
        reporter.write_line("\n--fail-on-skip: the run fails because tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
