"""The project, in which a student writes the whole game.

drawings/   records what their `draw` paints
window      shows their game, and passes clicks to it
checker/    plays their game, and reports which requirements it meets
"""
