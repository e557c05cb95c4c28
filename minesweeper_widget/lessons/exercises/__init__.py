"""The nine exercises, and the two labs that they make up."""

from .catalog import EXERCISES, LABS, check
from .standing import progress

__all__ = ["EXERCISES", "LABS", "check", "progress"]
