"""A picture that takes a widget's place in a notebook whose kernel has gone.

It is an output of its own, just before the widget, since a host that fails to show a widget does
not go on to the other forms in that output. Its style sheet hides it, until the host marks the
next output as a widget that it cannot show, or shows the picture of how the widget began: then it
hides that output instead. An untrusted notebook has neither style sheets nor widgets, so there
the stand-in always shows. A style sheet reaches the whole window, so each rule asks for the
`<style>` just before the stand-in, which an untrusted output has lost.
"""

import json

from ..view.svg import image_html

# A picture is renewed through its display id, which no notebook stores. So a page that was
# reloaded saves the picture from before, and the kernel cannot tell.
CAPTION = (
    "This is only a picture, and it may be out of date. "
    "To use it, run the cells above and then this cell."
)

# The second name in each :is() is from nbconvert's classic template.
OUTPUT = ":is(.jp-OutputArea-child, .output_area):has(> * > style + .minesweeper-stand-in)"
DEAD_WIDGET = ":is(.jupyter-widgets, .output_widget_view, .jp-RenderedSVG, .output_svg)"
BEFORE_DEAD_WIDGET = f"{OUTPUT}:has(+ * > {DEAD_WIDGET})"
CAPTION_IN_EXPORT = ":is(body.jp-Notebook, .output_area) .minesweeper-stand-in p"
STYLE = f"""<style>
style + .minesweeper-stand-in, {OUTPUT} {{ display: none }}
{BEFORE_DEAD_WIDGET} {{ display: flex }}
{BEFORE_DEAD_WIDGET} .minesweeper-stand-in {{ display: block }}
{BEFORE_DEAD_WIDGET} + *, {CAPTION_IN_EXPORT} {{ display: none }}
</style>"""
NO_ROOM = """<style>
.jp-OutputArea-child:has(> * > .minesweeper-words) { display: block; height: 0; overflow: visible }
</style>"""

# JupyterLab shows an SVG output as an image with no name. That output may come after this script.
NAME_NEXT_IMAGE = """
const name = () => element.parentElement?.nextElementSibling
  ?.querySelector(".jp-RenderedSVG img")?.setAttribute("alt", %s);
new ResizeObserver((_, sizes) => {
  const outputs = element.closest(".jp-OutputArea");
  if (!outputs) return;
  sizes.disconnect();
  new MutationObserver(name).observe(outputs, { childList: true, subtree: true });
  name();
}).observe(element);"""


def stand_in(picture: str, name: str, in_words: str) -> dict[str, str]:
    """Return the output that stands in for a widget, from its SVG, a name and its table."""
    return note_in_its_place(CAPTION, image_html(picture, name) + in_words)


def readable_copy(picture: str, name: str, in_words: str) -> dict[str, str]:
    """Return an output to go before an SVG output, with the name and the table of that picture.

    It has the image too, for an untrusted notebook, which does not show an SVG output.
    """
    style = "<style>style + .minesweeper-copy { display: none }</style>"
    copy = f'<div class="minesweeper-copy">{image_html(picture, name)}</div>'
    # Where scripts run, the SVG shows, so the script's form needs no image.
    words = f'{NO_ROOM}<div class="minesweeper-words">{in_words}</div>'
    return _output(style + copy + in_words, words, NAME_NEXT_IMAGE % json.dumps(name))


def note_in_its_place(caption: str, image: str = "") -> dict[str, str]:
    html = f'{STYLE}<div class="minesweeper-stand-in"><p><em>{caption}</em></p>{image}</div>'
    return _output(html, html)


def _output(html: str, html_for_script: str, more_script: str = "") -> dict[str, str]:
    # A sanitized export would print the HTML as raw text. Offered a script that adds the same
    # HTML, nbconvert chooses that, and a sanitized export leaves it out.
    fragment = f"document.createRange().createContextualFragment({json.dumps(html_for_script)})"
    script = f"if (typeof element === 'object') {{ element.append({fragment});{more_script} }}"
    return {"text/html": html, "application/javascript": script, "text/plain": ""}
