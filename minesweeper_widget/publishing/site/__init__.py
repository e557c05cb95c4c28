"""A course as a static web site. JupyterLite is its Jupyter, and Pyodide is its Python.

command        the command `site`, which uses the rest in this order
contents       chooses the files that students see
runtime        gathers Pyodide and the packages that the course needs
compiling      has Node.js run `start_and_compile` in that Pyodide, with run_in_pyodide.mjs
builder        runs JupyterLite's own builder
loading_page   adds what a student reads while JupyterLab loads, from the .html and the .js

`extensions` and `folders` are small tools for those.
"""

from .command import site

__all__ = ["site"]
