"""What a test does when a program or a model that it needs is missing."""

import os

import pytest


def in_ci():
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def give_up(reason):
    """CI must run every test, so there it is a failure."""
    (pytest.fail if in_ci() else pytest.skip)(reason)
