"""The built-in course."""

from ..checking import Course
from ..checking.course_file import trust
from .blob_size import BLOB_SIZE
from .can_reveal import CAN_REVEAL
from .count_neighbors import COUNT_NEIGHBORS
from .has_path import HAS_PATH
from .is_won import IS_WON
from .place_mines import PLACE_MINES
from .reveal import REVEAL
from .square_at import SQUARE_AT
from .toggle_flag import TOGGLE_FLAG

BUILT_IN = Course(
    {
        "game": [SQUARE_AT, PLACE_MINES, COUNT_NEIGHBORS, TOGGLE_FLAG, IS_WON, CAN_REVEAL],
        "recursion": [REVEAL, BLOB_SIZE, HAS_PATH],
    }
)
EXERCISES, LABS = BUILT_IN.exercises, BUILT_IN.labs
trust(EXERCISES.values())  # the tests prove them
check, progress = BUILT_IN.check, BUILT_IN.progress
