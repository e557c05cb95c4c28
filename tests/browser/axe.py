"""axe-core, which looks for faults of accessibility in a page. It comes from npm the first time."""

import os
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

VERSION = "4.14.1"
CACHE = Path(__file__).parents[2] / ".venv" / f"axe-core-{VERSION}.js"
RUN = """async (selector) => {
    const { violations, passes } = await axe.run(selector);
    if (!passes.length) throw new Error("axe found nothing to check.");
    return violations.flatMap(({ id, nodes }) => nodes.map(({ impact, html, any }) =>
        [impact, id, html.slice(0, 120), any[0]?.message ?? ""]));
}"""


def axe_source():
    if not CACHE.exists():
        if not (npm := shutil.which("npm")):
            cannot_run = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
            cannot_run("These tests need npm, to get axe-core.")
        CACHE.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE.parent) as scratch:
            command = [npm, "pack", "--silent", f"axe-core@{VERSION}"]
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(Path(scratch, f"axe-core-{VERSION}.tgz")) as archive:
                script = Path(scratch, "axe.js")
                script.write_bytes(archive.extractfile("package/axe.min.js").read())
            script.replace(CACHE)
    return CACHE.read_text(encoding="utf-8")


def serious_faults(page, selector="html"):
    """Return a line for each serious or critical fault in a part of the page."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe_source() + ";0")  # a feedback page allows no <script>
    faults = page.evaluate(RUN, selector)
    return [" | ".join(fault) for fault in faults if fault[0] in ("serious", "critical")]
