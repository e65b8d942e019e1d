// Lists the names in the tab "Find and hear".

import { byId, count, element, field } from "./dom.ts";
import type { Resource } from "./protocol.ts";

const MOST_LISTED = 100;

export class Finder {
  #form = byId<HTMLFormElement>("find-form");
  #count = byId("found-count");
  #list = byId("found");
  #resources: Resource[] = [];
  #chosen: string | null = null;

  constructor(private readonly onChoose: (name: string) => void) {
    this.#form.oninput = () => this.#draw();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#list.querySelector("button")?.click();
    };
    // The list is one stop for the Tab key, and the arrows move within it.
    this.#list.onkeydown = (event) => {
      const item = (event.target as Element).closest("li");
      const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
      if (next) {
        event.preventDefault();
        next.querySelector("button")?.focus();
      }
    };
  }

  /** The mod's own come first. */
  fill(resources: Resource[]): void {
    this.#resources = resources.toSorted((one, other) => Number(one.in_base) - Number(other.in_base));
    this.#draw();
  }

  #draw(): void {
    // A file's name finds its sound too.
    const typed = field(this.#form, "text").value.replace(/\.(wav|aiff|mp3|ogg|flac|oni|xml)\s*$/i, "");
    const words = typed.toLowerCase().split(/[\s*]+/);
    const kind = field(this.#form, "kind").value;
    const found = this.#resources.filter(
      (resource) => (!kind || resource.kind === kind) && words.every((word) => resource.name.toLowerCase().includes(word)),
    );
    const all = count(this.#resources.length, "name");
    const cut = found.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
    this.#count.textContent = found.length === this.#resources.length ? `${all}.${cut}` : `${found.length || "None"} of ${all}.${cut}`;
    this.#list.replaceChildren(...found.slice(0, MOST_LISTED).map((resource, position) => this.#item(resource, position)));
  }

  #item({ name, kind, in_base, seconds }: Resource, position: number): HTMLElement {
    const facts = [kind === "sound" ? "SNDD" : kind, seconds && `${seconds.toFixed(2)} s`, in_base ? "the game's" : "the mod's"];
    const button = element(
      "button",
      { ariaCurrent: `${name === this.#chosen}`, tabIndex: position === 0 ? 0 : -1 },
      element("code", {}, name),
      element("span", { className: "hint" }, facts.filter(Boolean).join(" · ")),
    );
    button.onclick = () => {
      this.#list.querySelectorAll("button").forEach((other) => (other.ariaCurrent = `${other === button}`));
      this.#chosen = name;
      this.onChoose(name);
    };
    return element("li", {}, button);
  }
}
