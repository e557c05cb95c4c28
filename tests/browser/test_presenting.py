"""A walk on a projector: Present, Large, and the lecturer's clicker."""

from playwright.sync_api import expect

from minesweeper_widget.publishing.notebook_files import packaged_notebooks

from .walks import IMPORTS, WALK, WalkOnPage

SCREENS = [{"width": 1280, "height": 720}, {"width": 1024, "height": 768}]

# Runs each lesson as far as its last walk, and keeps the walks.
FIND_WALKS = f"""
import pathlib, nbformat
from unittest.mock import patch
from IPython.utils.capture import capture_output
from minesweeper_widget.lessons import Prediction, Walk

lesson_walks, calls_of_walk = [], 0
def keeping(kind):
    def keep(*arguments, **options):
        lesson_walks.append(kind(*arguments, **options))
        return lesson_walks[-1]
    return patch(f"{{kind.__module__}}.{{kind.__name__}}", keep)

def has_a_walk(source):
    return "walk(" in source or "predict(" in source

for path in sorted(pathlib.Path({str(packaged_notebooks())!r}).glob("*.ipynb")):
    code = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
    while code and not has_a_walk(code[-1]):
        code.pop()
    calls_of_walk += sum(map(has_a_walk, code))
    with capture_output(), keeping(Walk), keeping(Prediction):
        for source in code:
            get_ipython().run_cell(source)
"""

# Visits the middle step and the last. Returns whatever is cut off, is too small, or moves.
FAULTS = """async (root, smallestCode) => {
    const part = (name) => root.querySelector(name);
    const frame = () => new Promise(requestAnimationFrame);
    const view = (root.closest(".jp-WindowedPanel-outer") ?? root).getBoundingClientRect();
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const holds = (outer, inner) => inner.left > outer.left - 2 && inner.right < outer.right + 2
        && inner.top > outer.top - 2 && inner.bottom < outer.bottom + 2;
    const faults = new Set(), places = {}, slider = part(".scrub input");
    for (const share of [0.5, 1]) {
        const index = Math.round(share * slider.max);
        slider.value = index;
        slider.dispatchEvent(new Event("input"));
        while (part(".count").textContent.split(" ")[1] !== String(index + 1)) await frame();
        await frame();
        const whole = root.getBoundingClientRect();
        if (!holds(screen, whole) || !holds(view, whole)) faults.add("the walk is cut off");
        for (const name of ".bar .words .question canvas .source .stack .tree".split(" ")) {
            const pane = part(name), box = pane.getBoundingClientRect();
            if (!pane.checkVisibility({ visibilityProperty: true })) continue;
            if (!holds(whole, box)) faults.add(`${name} is cut off`);
            places[name] ??= JSON.stringify(box);
            if (places[name] !== JSON.stringify(box)) faults.add(`${name} moves`);
            const current = pane.querySelector(".current")?.getBoundingClientRect();
            if (current && !holds(box, current)) faults.add(`${name} hides the current call`);
        }
        const tree = part(".tree");
        for (const call of tree.querySelectorAll("g")) {
            if (!holds(tree.getBoundingClientRect(), call.getBoundingClientRect())) {
                faults.add("the tree is cut off");
            }
        }
        for (const name of [".words", ".source"]) {
            const pane = part(name);
            if (pane.scrollHeight > pane.clientHeight + 1) faults.add(`${name} scrolls`);
        }
        const size = parseFloat(getComputedStyle(part(".source")).fontSize);
        if (size < smallestCode) faults.add(`the code is ${size}px`);
    }
    return [...faults];
}"""


def show_walk(notebook, code):
    notebook.show(code)
    root = notebook.page.locator(".minesweeper-walk")
    expect(root).to_have_attribute("tabindex", "0")
    return root


def test_every_walk_of_the_lessons_fits_a_projector(notebook):
    page, screens, faults = notebook.page, list(SCREENS), {}
    notebook.show(FIND_WALKS)
    count, calls = map(int, notebook.run("print(len(lesson_walks), calls_of_walk)").split())
    assert count >= calls > 10
    for number in range(count):
        root = show_walk(notebook, f"w = lesson_walks[{number}]; w.set(large=True); w")
        root.evaluate("(root) => { root.requestFullscreen = () => Promise.reject(new Error()) }")
        name = notebook.run("print(w.trace.steps[0].call)")
        screens.reverse()  # begin with the size that the window has: a change takes a while
        for screen in screens:
            page.set_viewport_size(screen)
            root.evaluate("(root) => root.scrollIntoView({ block: 'center' })")
            faults[name, screen["width"], "large"] = root.evaluate(FAULTS, 12)
            root.press("p")
            faults[name, screen["width"], "present"] = root.evaluate(FAULTS, 16)
            root.press("Escape")
    assert {case: found for case, found in faults.items() if found} == {}


def test_present_outlives_scrolling_and_escape_puts_the_walk_back(notebook):
    page = notebook.page
    page.set_viewport_size(SCREENS[0])
    root = show_walk(notebook, WALK)
    stepper = WalkOnPage(page)
    stepper.button("Present").click()
    page.evaluate("document.querySelector('.jp-Cell').style.display = 'none'")  # as windowing does
    page.keyboard.press("PageDown")
    stepper.expect_shown(1)
    assert root.bounding_box() == {"x": 0, "y": 0, **SCREENS[0]}
    page.evaluate("document.querySelector('.jp-Cell').style.display = ''")
    page.keyboard.press("Escape")
    expect(page.locator(".jp-Cell .minesweeper-walk")).to_be_focused()
    expect(root.get_by_label("Large")).not_to_be_checked()
    page.keyboard.press("PageDown")
    stepper.expect_shown(2)


def test_the_clicker_works_whichever_control_was_touched_last(notebook):
    root = show_walk(notebook, WALK)
    count = root.locator(".count")
    for control in root.locator(".bar :is(button, select, input)").all():
        control.focus()
        for key, step in ("ArrowRight", 2), ("PageUp", 1):
            notebook.page.keyboard.press(key)
            expect(count).to_have_text(f"Step {step} of 6")
    expect(root.get_by_label("Speed")).to_have_value("600")


def test_a_walk_from_a_report_can_be_presented(notebook):
    notebook.show(IMPORTS + "def count_neighbors(m, r, c):\n    return 0\ncheck(count_neighbors)")
    notebook.page.get_by_role("button", name="Step through this case").click()
    notebook.page.get_by_role("button", name="Present").click()
    root = notebook.page.locator(".minesweeper-walk")
    expect(root.get_by_label("Large")).to_be_checked()
    assert root.evaluate(FAULTS, 16) == []
    root.get_by_role("button", name="Leave").click()
    expect(notebook.page.locator(".jp-Cell .minesweeper-walk canvas")).to_be_visible()
