// Shows work in progress, and what went wrong with it.

import { labelOptions } from "./options.ts";
import { element } from "./dom.ts";
import { Cancelled, type Linter, Problem } from "./linter.ts";

/** Quicker work shows no bar, which would only make the page jump. */
const UNANNOUNCED_MS = 150;

export class Notices {
  constructor(private readonly place: HTMLElement) {}

  clear(): void {
    this.place.querySelectorAll(".problem").forEach((problem) => problem.remove());
  }

  show(error: unknown): void {
    const { what, help } =
      error instanceof Problem ? error : new Problem("The browser could not do that.", `${error}`);
    const lines = [element("p", {}, what), element("p", {}, help)];
    const problem = element("div", { className: "problem", role: "alert" }, ...lines);
    labelOptions(problem);
    this.clear();
    this.place.append(problem);
    problem.scrollIntoView({ block: "nearest" });
  }

  /** Does some work under a bar with a Cancel button. Returns null if it fails or is cancelled. */
  async during<T>(label: string, linter: Linter | null, work: () => Promise<T>): Promise<T | null> {
    this.clear();
    const bar = element("progress", { ariaLabel: label });
    const cancel = element("button", {}, "Cancel");
    const task = element("div", { className: "task", hidden: true }, element("span", { role: "status" }, label), bar, cancel);
    const cancelling = new Promise<never>((_, reject) => {
      cancel.onclick = () => {
        linter?.stop();
        reject(new Cancelled());
      };
    });
    if (linter) {
      linter.onProgress = (done, total) => total > 0 && Object.assign(bar, { max: total, value: done });
    }
    this.place.append(task);
    setTimeout(() => (task.hidden = false), UNANNOUNCED_MS);
    try {
      return await Promise.race([work(), cancelling]);
    } catch (error) {
      if (!(error instanceof Cancelled)) {
        this.show(error);
      }
      return null;
    } finally {
      // Else the keyboard would lose its place in the page along with the button.
      if (document.activeElement === cancel) {
        this.place.tabIndex = -1;
        this.place.focus({ preventScroll: true });
      }
      task.remove();
    }
  }
}
