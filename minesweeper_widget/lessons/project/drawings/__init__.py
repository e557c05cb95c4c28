"""What a student's `draw` paints: recorded as commands, understood as figures, and shown as SVG."""
