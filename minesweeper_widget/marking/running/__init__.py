"""Runs one hand-in in a process of its own, its kernel, and has its functions checked.

In the marker's process:

    many               marks several at once
    hand_in, project   mark a lab or a whole game; `own_lab` notices one from another lab
    run_all            has the cells run as Jupyter would, and starts again after a hang
    kernel             starts that process and talks to it, with `time_meter` and `installers`
    watchdog           ends the kernels if the marker is killed

In the kernel:

    kernel_side        answers the marker's requests
    split_cell         splits a cell into statements; `display_calls` finds those to skip
    rescue             fills the names that Run All leaves missing
    verdicts           calls the checkers
"""
