"""The step-through widget: board, source, stack and call tree, all on one trace.

widget, opener              the walk, and a button that opens one
prediction, asking/         a walk that stops and asks, and its questions
shorten, stopping_points    choose the steps to show
board_at_step, narration    a step's board and its sentence
panes                       its source and stack
tree, tree_*, arrows        its call tree, in a pane and on the board
step_views                  gathers those parts
still_picture, saved_page   one step as SVG, and a whole walk as HTML
write_order                 `show_order`, which numbers the squares as they were written

The .js and .css files are the browser's side. Those named `saved` are only for a saved page.
"""

from .prediction import Prediction, predict
from .widget import Walk, walk

__all__ = ["Prediction", "Walk", "predict", "walk"]
