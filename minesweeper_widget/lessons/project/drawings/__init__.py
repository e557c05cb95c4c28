"""What a student's `draw` paints: recorded as commands, understood as figures, and shown as SVG.

recording, recorder   the canvas that `draw` gets, and the commands that it keeps
replay                sends those commands to the page
sketch, batches       turn commands into figures
figures, outlines     a figure, and its geometry
picture               figures as SVG
pixels                figures as pixels, to tell which can be seen
"""
