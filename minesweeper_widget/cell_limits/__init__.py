"""Limits on a cell's time and output, for the static site, where Interrupt does not work.

This is an IPython extension, which the site's kernel loads as it starts. It uses only the standard
library and the kernel's own modules, so that the start stays quick. No other kernel loads it.

    stack       tells whose code is running
    stopping    stops the notebook's code, with an error that says why
    timer       decides when to do that
    output      cuts long output, and paces all that goes to the page
    hooks       puts the timer and the output into JupyterLite's kernel
"""

from .hooks import install as load_ipython_extension  # noqa: F401 (IPython calls it by this name)
