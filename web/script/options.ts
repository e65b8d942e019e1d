// Messages name the command's options. Here each leads to the control that does the same.

export type TabName = "check" | "mend" | "build" | "hear";

interface Control {
  label: string;
  tab?: TabName;
  selector: string;
}

const MEND: Control = { label: "under Mend", tab: "mend", selector: "#mend-tab" };
const HEAR: Control = { label: "under Find and hear", tab: "hear", selector: "#find-form input" };
const option = (name: string): Control => ({ label: "under Options", selector: `#options [name=${name}]` });
const buildOption = (name: string): Control => ({
  label: "under Build",
  tab: "build",
  selector: `#build-form [name=${name}]`,
});

/** The keys are the links that `src/report/html/options.rs` gives. */
const CONTROLS: Record<string, Control | undefined> = {
  "#about-base": { label: "Your game, above", selector: "#choose-game" },
  "#about-standalone": option("standalone"),
  "#about-platform": option("platform"),
  "#about-audio": option("audio"),
  "#about-diff": MEND,
  "#about-fix": MEND,
  "#about-unsafe-fixes": MEND,
  "#about-build": buildOption("name"),
  "#about-match-loudness": buildOption("matchLoudness"),
  "#about-mend-loops": buildOption("mendLoops"),
  "#about-show": HEAR,
  "#about-list": HEAR,
  "#about-seconds": { label: "the field above", tab: "hear", selector: "#stop-field input" },
};

export function labelOptions(parent: HTMLElement): void {
  for (const link of parent.querySelectorAll<HTMLAnchorElement>("a[href^='#about-']")) {
    const control = CONTROLS[link.getAttribute("href") ?? ""];
    if (link.matches(".how")) {
      link.textContent = "Do this under Build";
    } else if (control) {
      link.dataset.control = control.label;
      link.title = "";
    } else if (!link.closest(".report")) {
      link.replaceWith(...link.childNodes);
    }
  }
}

export function followOptions(openTab: (name: TabName) => void): void {
  const follow = (event: MouseEvent) => {
    const link = (event.target as Element).closest("a");
    const control = CONTROLS[link?.getAttribute("href") ?? ""];
    if (!link || !control) {
      return;
    }
    event.preventDefault();
    if (control.tab) {
      openTab(control.tab);
    }
    const command = link.matches(".how") ? (link.previousElementSibling?.textContent ?? "") : "";
    for (const [flag] of command.matchAll(/(?<= --)(match-loudness|mend-loops)/g)) {
      document.querySelector<HTMLInputElement>(CONTROLS[`#about-${flag}`]!.selector)!.checked = true;
    }
    const target = document.querySelector<HTMLElement>(control.selector);
    target?.closest("details")?.toggleAttribute("open", true);
    target?.focus();
  };
  // It captures, to come before the report's own handling of links.
  document.addEventListener("click", follow, { capture: true });
}
