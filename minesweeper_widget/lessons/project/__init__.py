"""The project, in which a student writes the whole game.

drawings/   records what their `draw` paints
checker/    plays their game, and reports which requirements it meets
narrator    says what the checker sees in the window, for a screen reader
window      shows their game, and passes clicks to it
"""
