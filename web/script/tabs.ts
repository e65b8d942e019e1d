// Shows one tab at a time. The others leave the document, as each report has the same ids.

import { byId } from "./dom.ts";
import type { TabName } from "./options.ts";

const NAMES: TabName[] = ["check", "mend", "build", "hear"];

export class Tabs {
  current: TabName = "check";
  #list = byId("tabs");
  #panel = byId("panel");
  #tabs = NAMES.map((name) => ({ name, button: byId(`${name}-tab`), content: byId(name) }));

  constructor(private readonly onOpen: (name: TabName) => void) {
    for (const { name, button } of this.#tabs) {
      button.setAttribute("aria-controls", "panel");
      button.onclick = () => this.open(name);
    }
    this.#list.onkeydown = ({ key }) => {
      const offered = this.#tabs.filter(({ button }) => !button.hidden);
      const position = offered.findIndex(({ name }) => name === this.current);
      const next = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: -1 }[key];
      const tab = next === undefined ? undefined : offered.at(next % offered.length);
      tab?.button.focus();
      tab?.button.click();
    };
  }

  /** With a game alone, there are only sounds to find. */
  offer(what: "nothing" | "hearing" | "everything"): void {
    this.#list.hidden = this.#panel.hidden = what === "nothing";
    for (const { name, button } of this.#tabs) {
      button.hidden = what === "hearing" && name !== "hear";
    }
  }

  open(wanted: TabName): void {
    this.current = wanted;
    for (const { name, button, content } of this.#tabs) {
      button.ariaSelected = `${name === wanted}`;
      button.tabIndex = name === wanted ? 0 : -1;
      if (name !== wanted) {
        content.remove();
      } else if (!content.isConnected) {
        this.#panel.append(content);
      }
    }
    this.#panel.setAttribute("aria-labelledby", `${wanted}-tab`);
    this.onOpen(wanted);
  }
}
