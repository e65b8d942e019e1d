// The tab "Build" makes the package, and offers it as a zip.

import { byId, element, field, release } from "./dom.ts";
import type { Linter } from "./linter.ts";
import type { Notices } from "./notices.ts";
import type { BuildChoices } from "./protocol.ts";
import { ReportView } from "./report.ts";

const INSTALLING =
  "To play it, unpack it into Oni's folder AE/AEInstaller/packages, then tick it in the installer. To share it, pass the zip on.";

export class BuildTab {
  #form = byId<HTMLFormElement>("build-form");
  #result = byId("build-result");
  #report = new ReportView(byId("build-report"));
  #isBuilding = false;

  /** `current` gives the linter of the mod's files as they are now. */
  constructor(
    private readonly notices: Notices,
    current: () => Promise<Linter | null>,
    private readonly onBuilt: () => void,
  ) {
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      if (!this.#isBuilding) {
        this.#isBuilding = true;
        const linter = await current();
        const isBuilt = linter !== null && (await this.#build(linter));
        this.#isBuilding = false;
        if (isBuilt) {
          await this.#showReport(linter);
        }
      }
    };
    // The download must not outlive the choices that it was made with.
    this.#form.oninput = () => this.#withdraw();
  }

  #withdraw(): void {
    this.#result.querySelectorAll("a").forEach(release);
    this.#result.replaceChildren();
  }

  clear(): void {
    this.#withdraw();
    this.#report.clear();
  }

  fill(choices: BuildChoices): void {
    for (const [name, value] of Object.entries(choices)) {
      Object.assign(field(this.#form, name), typeof value === "boolean" ? { checked: value } : { value: value ?? "" });
    }
  }

  #choices(): BuildChoices {
    const controls = [...this.#form.querySelectorAll<HTMLInputElement>("[name]")];
    const entries = controls.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value.trim()]);
    const choices = Object.fromEntries(entries);
    return { ...choices, name: choices.name.replace(/\.zip$/i, ""), platform: choices.platform || null };
  }

  async #build(linter: Linter): Promise<boolean> {
    this.clear();
    const built = await this.notices.during("Building the package", linter, async () => {
      const { value: hasPassed } = await linter.ask("build", this.#choices());
      return { zip: hasPassed ? await linter.ask("package", {}) : null };
    });
    this.onBuilt();
    if (!built) {
      return false;
    }
    if (built.zip) {
      const { value: name, file } = built.zip;
      const href = URL.createObjectURL(new Blob([file], { type: "application/zip" }));
      const link = element("a", { className: "button primary", href, download: name }, `Download ${name}`);
      this.#announce("clean", "Your package is ready", element("div", { className: "buttons" }, link), INSTALLING);
      link.focus({ preventScroll: true });
    } else {
      this.#announce("error", "No package was made", "Mend what the report below finds, then build again.");
      this.#result.focus({ preventScroll: true });
    }
    this.#result.scrollIntoView({ block: "nearest" });
    return true;
  }

  /** The report decodes all the audio again, and the package need not wait for that. */
  async #showReport(linter: Linter): Promise<void> {
    const report = await this.notices.during("Writing the report", linter, () => linter.ask("report", {}));
    if (report && !this.#isBuilding) {
      this.#report.show(report.file);
    }
  }

  #announce(tone: string, title: string, ...rest: (Node | string)[]): void {
    this.#result.append(element("div", { className: `result ${tone}` }, element("h2", {}, title), ...rest));
  }
}
