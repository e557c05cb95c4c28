"""The checker: runs a function on an exercise's cases, and explains the first that fails.

cases, exercise                 what is asked for
recorded                        the same, with answers in place of a reference
course, course_file             labs of exercises, and a lecturer's file that lists them
milestones                      the project's requirements, and a course's points for them
runner, comparing               try an answer on the cases
part_credit, points             give points for some of the cases
requirements                    checks for recursion and length
findings/                       finds the line that made a case fail
judge, progress                 give the report for one answer, and for a whole lab
cell_log, notebook_names        notice names that a restart would lose or change
reasons                         why an expected answer is right
report, failure_pictures        a report and its pictures
report_html, report_style       the parts and the look of every report
printing                        prints a report in any encoding
"""

from .cases import Case, Mistake, Trial
from .course import Course
from .course_file import load_course
from .exercise import Exercise
from .judge import judge
from .report import Report

__all__ = ["Case", "Course", "Exercise", "Mistake", "Report", "Trial", "judge", "load_course"]
