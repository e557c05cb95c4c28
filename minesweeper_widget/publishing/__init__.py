"""From a course folder to what students open.

A *master* is a notebook with solutions between markers. A *students' copy* is one without them.

    notebook_files   the command `copy`, which starts a course folder
    course_starter   the course.py that it writes, and how the masters come to read it
    release          the command `release`, which uses all the rest in this order
    selection        chooses what to publish, by following each file's `references`
    course_folder    a folder's files, and what students would get of each
    hidden_course    a course file without references, whose functions `source_of` writes out
    leaks            answers and hand-ins, which never get out
    student_copy     takes the solutions out of a master
    master_run       runs a master, while `check_watcher` listens in its kernel
    notes            what to tell the lecturer, although it stops nothing
    listing          what was published and left out, and why
    versions         the list by which a correction reaches a student's own copy
    binder           the set-up for Binder, which installs the wheel from `package_wheel`
    pages            the workflow that has GitHub Pages run `site`
    gradescope       the command `gradescope`, which packs a course as an autograder
    site/            the command `site`, which makes a JupyterLite site of a released folder
"""
