"""What people decide: the staff's sheets, which `grade` reads and never changes.

sheets      reads the rows, and makes a blank sheet
decisions   gives each row to a student and an item, or says what is wrong with it
"""

from .decisions import COMMENT, LATE_PENALTY, Decisions, Staff
from .sheets import blank_sheet, place_for_a_blank_sheet, read_sheets

__all__ = [
    "COMMENT",
    "LATE_PENALTY",
    "Decisions",
    "Staff",
    "blank_sheet",
    "place_for_a_blank_sheet",
    "read_sheets",
]
