"""Explains a failing run: which of the student's lines made it go wrong.

Read it in this order:

1. `statements` reads the source, `joined_run` joins it to a trace, and `failing_run` adds the case.
2. `first_symptom` finds a `symptom`: an event that a right answer could not have had, or one that
   is missing. `misjudged_squares` does so for a count, and `without_source` for untraced code.
3. `causes/` goes back from each kind of symptom to the tests and values behind it, and `slips/`
   adds what a line shows by itself. Both yield `suspects`, each with a weight.
4. `confirming` tries `small_edits` on the lines that ran. One that fixes cases adds weight.
5. `explain` keeps the heaviest three, and `sentences` and `deciding_part` put them into words.
"""

from .explain import GENERAL_QUESTION, Diagnosis, Finding, explain

Explanation = Diagnosis  # its released name

__all__ = ["GENERAL_QUESTION", "Diagnosis", "Explanation", "Finding", "explain"]
