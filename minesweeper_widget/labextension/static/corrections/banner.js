// A message with buttons, between a notebook's toolbar and its cells.

import { sharedPackage } from "../host.js";

const { Widget } = await sharedPackage("@lumino/widgets");
const STYLE = `
  display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; padding: 8px 12px;
  color: var(--jp-ui-font-color1); background: var(--jp-layout-color2);
  border-left: 5px solid var(--jp-warn-color1); font-size: var(--jp-content-font-size1);`;

export class Banner {
  constructor(panel) {
    this.bar = Object.assign(document.createElement("div"), { className: "minesweeper-banner" });
    this.bar.style.cssText = STYLE;
    this.text = Object.assign(document.createElement("span"), { role: "status" });
    this.text.style.flex = "1 1 24em";
    this.widget = new Widget();
    this.widget.node.append(this.bar);
    this.widget.hide();
    panel.contentHeader.addWidget(this.widget);
    // JupyterLab's layout gives a widget only the height that it asks for.
    new ResizeObserver(() => {
      this.widget.node.style.minHeight = `${this.bar.offsetHeight}px`;
      panel.contentHeader.fit();
    }).observe(this.bar);
    this.bar.append(this.text);
  }

  /** Show a message. `actions` has a function for each button, by its label. */
  show(message, actions) {
    const hadFocus = this.bar.contains(document.activeElement);
    const buttons = Object.entries(actions).map(([label, action], index) => {
      const className = `jp-mod-styled ${index === 0 ? "jp-mod-accept" : "jp-mod-reject"}`;
      return Object.assign(document.createElement("button"), { className, textContent: label, onclick: action });
    });
    for (const button of this.bar.querySelectorAll("button")) button.remove();
    this.bar.append(...buttons);
    this.widget.show();
    this.text.textContent = message;
    if (hadFocus) buttons[0]?.focus();
  }

  hide() {
    this.widget.hide();
  }
}
