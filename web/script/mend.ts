// The tab "Mend" shows each fix as a change, and gives the mended mod as a zip.

import { byId, count, download, element, fromHtml } from "./dom.ts";
import type { Linter } from "./linter.ts";
import type { Notices } from "./notices.ts";
import type { ChangedFile, Changes } from "./protocol.ts";

const MOST_FILES = 200;
const MOST_LINES = 50;

function line(tag: "del" | "ins", number: string, text: string): HTMLElement {
  const made = element(tag, {}, text);
  made.dataset.line = number;
  return made;
}

function describe({ path, titles, lines, newPath }: ChangedFile): HTMLElement {
  const renaming = newPath === null ? [] : [line("del", "", path), line("ins", "", newPath)];
  const edits = lines.slice(0, MOST_LINES).flatMap(({ number, before, after }) => [
    ...before.map((text, step) => line("del", `${number + step}`, text.trim())),
    ...after.map((text, step) => line("ins", `${number + step}`, text.trim())),
  ]);
  const change = element(
    "article",
    { className: "change" },
    element("h3", {}, element("code", {}, path)),
    ...titles.slice(0, MOST_LINES).map((title) => element("p", {}, fromHtml(title))),
    element("pre", {}, ...renaming, ...edits),
  );
  change.append(...rest(lines.length - MOST_LINES, "more change"));
  return change;
}

function rest(number: number, noun: string): HTMLElement[] {
  return number > 0 ? [element("p", { className: "hint" }, `And ${count(number, noun)}, not shown.`)] : [];
}

export class MendTab {
  #content = byId("mend");
  #shownFor: Linter | null = null;

  constructor(private readonly notices: Notices) {}

  clear(): void {
    this.#shownFor = null;
    this.#content.replaceChildren();
  }

  async open(linter: Linter): Promise<void> {
    if (this.#shownFor === linter) {
      return;
    }
    this.#shownFor = linter;
    const answer = await this.notices.during("Trying the fixes", linter, () => linter.ask("changes", {}));
    if (!answer) {
      this.#shownFor = this.#shownFor === linter ? null : this.#shownFor;
      return;
    }
    const { safe, guesses } = answer.value;
    const parts = [...this.#part(linter, safe, false), ...this.#part(linter, guesses, true)];
    const nothing = `Nothing here can be mended automatically.${
      safe.findingsLeft > 0 ? " Under Check, each finding says what to do." : ""
    }`;
    this.#content.replaceChildren(...(parts.length > 0 ? parts : [element("p", { className: "no-match" }, nothing)]));
  }

  #part(linter: Linter, { files, findingsLeft }: Changes, areGuesses: boolean): HTMLElement[] {
    if (files.length === 0) {
      return [];
    }
    const [title, meaning, action] = areGuesses
      ? ["Guesses", "These may not be what you meant, so read each one.", "Download with the guesses too"]
      : ["Safe fixes", "Each has one right answer.", "Download the mended mod"];
    const button = element("button", { className: areGuesses ? "" : "primary" }, action);
    const result = element("p", { className: "hint", role: "status" });
    button.onclick = () => this.#download(linter, areGuesses, result);
    const part = element(
      "section",
      { className: "box", id: areGuesses ? "guesses" : "safe-fixes" },
      element("h2", {}, title),
      element("p", { className: "hint" }, `${meaning} After them, the mod has ${count(findingsLeft, "finding")}.`),
      ...files.slice(0, MOST_FILES).map(describe),
      ...rest(files.length - MOST_FILES, "more file"),
      element("div", { className: "buttons" }, button, result),
    );
    return [part];
  }

  async #download(linter: Linter, withGuesses: boolean, result: HTMLElement): Promise<void> {
    const answer = await this.notices.during("Mending", linter, () => linter.ask("mend", { withGuesses }));
    if (answer) {
      const { roots } = linter.input;
      const name = `${roots.length === 1 ? roots[0].replace(/\.zip$/i, "") : "mod"}-mended.zip`;
      download(name, new Blob([answer.file], { type: "application/zip" }));
      result.textContent = answer.value.isWhole
        ? `${name} holds the whole mod. Use it in place of yours, which is unchanged.`
        : `${name} holds only the files that were changed.`;
    }
  }
}
