// Shows the report that `--format html` writes, inside the page.

import { startFilters } from "../../src/report/html/filters.js";
import { labelOptions } from "./options.ts";

export class ReportView {
  #shown = new AbortController();

  constructor(private readonly place: HTMLElement) {}

  clear(): void {
    this.#shown.abort();
    this.place.replaceChildren();
  }

  show(file: Uint8Array): void {
    this.clear();
    const page = new DOMParser().parseFromString(new TextDecoder().decode(file), "text/html");
    const report = page.querySelector<HTMLElement>(".report")!;
    labelOptions(report);
    this.place.append(report);
    // The address may still point into an earlier report.
    history.replaceState(null, "", location.href.split("#")[0]);
    this.#shown = new AbortController();
    startFilters(report, this.#shown.signal);
  }
}
