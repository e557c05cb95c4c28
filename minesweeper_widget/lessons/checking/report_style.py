"""The one style sheet of every report: a check's, a game's, and the pages of feedback.

It is kept as values, because an untrusted notebook drops a `<style>` and keeps inline styles.
"""

GREEN, RED, GRAY, AMBER = "#2e9e4f", "#e5201d", "#888888", "rgba(255,176,0,0.3)"
COLORS = {"passed": GREEN, "failed": RED}  # any other verdict is gray

CARD = "padding:4px 12px;line-height:1.6;border-left:5px solid"
WARNING = f"background-color:{AMBER};padding:2px 6px"
GROUP = "display:inline-block;vertical-align:top"
BESIDE = f"{GROUP};max-width:100%;margin:6px 24px 6px 0"
CODE = f"{BESIDE};border:1px solid {GRAY};overflow-x:auto"
CODE_LINE = "white-space:pre;padding:0 6px;font-family:monospace;font-size:12px;line-height:1.35"
MARKED_LINE = f"{CODE_LINE};background-color:{AMBER};font-weight:bold"
GUTTER = "opacity:0.8"  # no one gray can be read on both a light page and a dark one
ARROW = "display:inline-block;width:12px"  # a wider font must not seem to indent its line

# What a notebook would supply, for a page that stands alone.
PAGE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #111; background: white;
       max-width: 64em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin: 1.4em 0 0.4em }
h3 { margin: 1.2em 0 0.3em; font-size: 1em }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: 3px 12px; border-bottom: 1px solid #ddd; text-align: center }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
pre { margin: 0; padding: 8px; border: 1px solid #ddd; font-size: 13px; overflow-x: auto }
.linenos { color: #666; margin-right: 1em; user-select: none }
summary { cursor: pointer; margin: 1.4em 0 0.4em; font-weight: bold }
.wide { position: relative; overflow-x: auto }
"""
