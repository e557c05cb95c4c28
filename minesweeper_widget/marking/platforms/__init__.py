"""The learning platforms: how each names the files in a download, and how it takes marks back.

To add one, write a file with a `Platform`, and put that in `PLATFORMS`.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from .blackboard import BLACKBOARD
from .canvas import CANVAS
from .moodle import MOODLE
from .platform import Download, Origin, People, Platform

# A name that fits two goes to the first, so those whose names are easiest to tell come first.
PLATFORMS = [BLACKBOARD, MOODLE, CANVAS]


def origin_of(path: PurePosixPath) -> Origin | None:
    """Read the first part of a path that a platform has named. Students name the later parts.

    >>> origin = origin_of(PurePosixPath("all.zip/onestudent_LATE_101_5001_lab.ipynb"))
    >>> origin.platform.name, origin.id, origin.is_late, origin.file
    ('Canvas', '101', True, 'lab.ipynb')
    """
    for part in path.parts:
        for platform in PLATFORMS:
            if origin := platform.read_name(part):
                return origin
    return None


def origins_of(paths: Iterable[PurePosixPath], people: People | None = None) -> Download:
    """Return the origin of each path that has one, judging by all the paths together."""
    downloads: dict[Platform, Download] = defaultdict(dict)
    for path in paths:
        if origin := origin_of(path):
            downloads[origin.platform][path] = origin
    origins = {}
    for platform, download in downloads.items():
        origins.update(platform.read_together(download, people or {}))
    return origins
