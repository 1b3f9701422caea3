"""These tests need the package installed, and the program that FARWOLD names. See .ci/install."""

import json
import os
import subprocess

import pytest
from farwold import World

os.environ["PATH"] = os.path.dirname(os.environ["FARWOLD"]) + os.pathsep + os.environ["PATH"]


@pytest.fixture(scope="session")
def program():
    def run(*arguments):
        command = [os.environ["FARWOLD"], *map(str, arguments)]
        printed = subprocess.run(command, check=True, capture_output=True).stdout
        return json.loads(printed) if "--json" in arguments else printed

    return run


@pytest.fixture(scope="session")
def survival():
    return World("survival@1", 7)


@pytest.fixture
def ramp():
    """Every value follows from the position alone."""
    west = {"name": "west", "when": "x < 0", "height": "x + 1000 * y"}
    return World({"format": 1, "biomes": [west, {"name": "east", "height": "x + 1000 * y"}]})
