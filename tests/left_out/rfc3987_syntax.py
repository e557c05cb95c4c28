"""Hides a package that adds a second to the start of every Jupyter program, to build a grammar.

jsonschema takes it up if it is there, for web addresses in a schema, and works without it.
"""

raise ImportError("left out of the tests")
