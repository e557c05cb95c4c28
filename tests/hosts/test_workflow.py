"""This repository's own workflow for GitHub."""

import shutil
import subprocess
from pathlib import Path

from tests.hosts.site_fixtures import cannot_run

WORKFLOW = Path(__file__).parents[2] / ".github/workflows/tests.yml"


def test_the_workflow_is_valid():
    actionlint = shutil.which("actionlint") or cannot_run("actionlint is not on PATH.")
    lint = subprocess.run([actionlint, WORKFLOW], capture_output=True, text=True)
    assert (lint.returncode, lint.stdout) == (0, "")
