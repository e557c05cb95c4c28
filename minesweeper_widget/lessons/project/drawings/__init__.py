"""What a student's `draw` paints: recorded as commands, understood as marks, and shown as SVG."""
