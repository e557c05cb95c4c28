"""A page as Chromium offers it to a screen reader: its accessibility tree, and the keyboard."""

import time


class Ear:
    def __init__(self, page):
        self.page, self._session = page, page.context.new_cdp_session(page)

    def find(self, role, name=""):
        """Return the nodes of a role whose names begin like this, from the tree as it is now."""
        nodes = self._session.send("Accessibility.getFullAXTree")["nodes"]
        self._nodes = {node["nodeId"]: node for node in nodes}
        root = next(node for node in nodes if "parentId" not in node)
        return [node for node in self._inside(root, role) if name_of(node).startswith(name)]

    def _inside(self, node, *roles):
        for child in filter(None, map(self._nodes.get, node.get("childIds", []))):
            if not child["ignored"] and (not roles or child["role"]["value"] in roles):
                yield child
            yield from self._inside(child, *roles)

    def _text(self, node):
        return "".join(map(name_of, self._inside(node, "StaticText")))

    def board(self, title):
        """Return the rows of the one table with this title, or None. Its headers must be right."""
        tables = self.find("table", title)
        if len(tables) != 1:
            return None
        rows = [[*map(name_of, self._inside(r, "cell"))] for r in self._inside(tables[0], "row")][
            1:
        ]
        for role, word, places in ("rowheader", "row", rows), ("columnheader", "column", rows[0]):
            headers = [name_of(header) for header in self._inside(tables[0], role)]
            assert headers == [f"{word} {number}" for number in range(len(places))]
        return rows

    def items(self, name):
        (found,) = self.find("list", name)
        return [self._text(item) for item in self._inside(found, "listitem")]

    def text(self):
        return " ".join(map(name_of, self.find("StaticText")))

    def live_text(self):
        """Return the text of the regions whose changes are spoken."""
        self.find("")
        regions = [node for node in self._nodes.values() if state_of(node, "live") == "polite"]
        return " ".join(map(self._text, regions))

    def tab_to(self, name):
        for _ in range(40):
            self.page.keyboard.press("Tab")
            self.find("")
            focused = [node for node in self._nodes.values() if state_of(node, "focused")]
            if any(name_of(node).startswith(name) for node in focused):
                return
        raise AssertionError(f"Tab never comes to {name}.")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def wait_for(self, read, is_right):
        deadline = time.monotonic() + 20
        while not is_right(found := read()):
            assert time.monotonic() < deadline, found
            self.page.wait_for_timeout(50)
        return found

    def hear(self, words):
        self.wait_for(self.live_text, lambda text: words in text)

    def expect_board(self, title, rows=None):
        """Wait for a board with these rows, or with any, and return them."""
        return self.wait_for(lambda: self.board(title), lambda got: got and rows in (None, got))


def name_of(node):
    return node.get("name", {}).get("value", "").strip("\n")


def state_of(node, name):
    states = {state["name"]: state["value"].get("value") for state in node.get("properties", [])}
    return states.get(name)
