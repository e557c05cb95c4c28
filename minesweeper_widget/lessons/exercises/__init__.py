"""The built-in exercises, and the two labs that they make up.

Each has a file or a folder, with a right answer to compare with, its cases and its known mistakes.
`labs` lists them all. `boards` and `directions` hold what their cases and mistakes share.
"""

from .labs import BUILT_IN, EXERCISES, LABS, check, progress

__all__ = ["BUILT_IN", "EXERCISES", "LABS", "check", "progress"]
