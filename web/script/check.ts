// The tab "Check" shows the report, and what to do next.

import { byId, count, release } from "./dom.ts";
import type { Answer } from "./linter.ts";
import type { TabName } from "./options.ts";
import { ReportView } from "./report.ts";

export class CheckTab {
  #steps = byId("next-steps");
  #mend = byId("go-mend");
  #build = byId("go-build");
  #save = byId<HTMLAnchorElement>("save-report");
  #report = new ReportView(byId("check-report"));

  constructor(goTo: (name: TabName) => void) {
    this.#mend.onclick = () => goTo("mend");
    this.#build.onclick = () => goTo("build");
  }

  clear(): void {
    this.#steps.hidden = true;
    release(this.#save);
    this.#report.clear();
  }

  show({ value: { fixes, isOfSources }, file }: Answer<"check">): void {
    this.#steps.hidden = false;
    this.#mend.hidden = fixes === 0;
    this.#mend.textContent = `Mend ${count(fixes, "finding")}`;
    this.#build.classList.toggle("primary", isOfSources && fixes === 0);
    this.#save.href = URL.createObjectURL(new Blob([file], { type: "text/html" }));
    this.#report.show(file);
    this.#steps.scrollIntoView({ block: "nearest" });
  }
}
