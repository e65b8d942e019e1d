// @ts-check
// Filters the findings and the chains, shows long lists a part at a time, and follows links into them.

/**
 * @typedef {object} Filter An empty value lets everything through.
 * @property {string} severity
 * @property {string} platform
 * @property {string} rule
 * @property {string[]} words In lower case.
 */

const FIRST_CARDS = 30;
const FIRST_REPEATS = 5;
const MORE_AT_ONCE = 100;
const CONTROLS = ["text", "severity", "platform", "rule"];

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** A list that shows only the first of its matching items, and a button for more. */
class Pager {
  /**
   * @param {HTMLElement} parent It has the list as a child.
   * @param {number} firstCount
   */
  constructor(parent, firstCount) {
    const [list] = all(parent, ":scope > .list");
    this.parent = parent;
    this.items = all(list, ":scope > *");
    this.matching = this.items;
    this.firstCount = firstCount;
    this.limit = firstCount;
    /** @type {Set<HTMLElement>} The items that a link has led to, whatever the filter and the limit. */
    this.revealed = new Set();
    this.button = document.createElement("button");
    this.button.className = "more";
    this.button.addEventListener("click", () => this.showMore());
    list.after(this.button);
  }

  /** @param {(item: HTMLElement) => boolean} matches */
  filter(matches) {
    this.matching = this.items.filter(matches);
    this.limit = this.firstCount;
    this.revealed.clear();
    this.draw();
  }

  showMore() {
    const next = this.matching[this.limit];
    this.limit += MORE_AT_ONCE;
    this.draw();
    focusOn(next);
  }

  /** @param {Element} target */
  reveal(target) {
    const item = this.items.find((candidate) => candidate.contains(target));
    if (item) {
      this.revealed.add(item);
      this.draw();
    }
  }

  isEmpty() {
    return this.matching.length + this.revealed.size === 0;
  }

  draw(limit = this.limit) {
    const shown = new Set([...this.matching.slice(0, limit), ...this.revealed]);
    for (const item of this.items) {
      item.toggleAttribute("hidden", !shown.has(item));
    }
    const rest = this.matching.filter((item) => !shown.has(item)).length;
    this.button.hidden = rest === 0;
    this.button.textContent =
      rest > MORE_AT_ONCE ? `Show ${MORE_AT_ONCE} more of ${rest}` : `Show ${rest} more`;
  }
}

/** @param {HTMLElement} item */
function focusOn(item) {
  const [summary] = all(item, ".finding:not([hidden]) > summary");
  (summary ?? item).focus({ preventScroll: true });
}

/**
 * No folder is searched, as the mod's own would match everything.
 * @param {string} path
 */
const lastPart = (path) => path.split(/[/\\]/).pop() ?? "";

/**
 * Returns the rule, the message and the names of the files. The advice is much the same for all
 * findings, and platforms have a filter of their own.
 * @param {HTMLElement} finding
 */
function textOfFinding(finding) {
  const message = [...all(finding, ".message")[0].childNodes].map((part) =>
    part instanceof Text ? part.data.replace(/\b(Windows|Mac)\b/g, "") : part.textContent,
  );
  const files = all(finding, ".place").map((place) => lastPart(place.textContent));
  return [finding.dataset.rule, message.join(""), ...files].join(" ");
}

/** @param {HTMLElement} chain */
function textOfChain(chain) {
  const names = all(chain, ".card > code").map((name) => name.textContent);
  const others = all(chain, ".card, .badge").map(({ dataset }) => dataset.files ?? dataset.rule);
  return [...names, ...others].join(" ");
}

/** @type {WeakMap<HTMLElement, string>} */
const texts = new WeakMap();

/**
 * @param {HTMLElement} item
 * @param {(item: HTMLElement) => string} textOf
 * @param {string[]} words
 */
function hasWords(item, textOf, words) {
  return words.every((word) => {
    if (!texts.has(item)) {
      texts.set(item, textOf(item).toLowerCase());
    }
    return texts.get(item)?.includes(word);
  });
}

/**
 * @param {HTMLElement} item
 * @param {string} platform
 */
const isOn = (item, platform) => !platform || (item.dataset.platform ?? platform) === platform;

/** The findings and the chains of one report, and the form that filters them. */
class Lists {
  /** @param {HTMLElement} report */
  constructor(report) {
    this.report = report;
    this.form = /** @type {HTMLFormElement} */ (report.querySelector("#filters"));
    const [findings, sounds] = all(report, "#findings, #sounds");
    this.causes = new Pager(findings, FIRST_CARDS);
    this.chains = new Pager(sounds, FIRST_CARDS);
    this.folds = all(report, ".fold").map((fold) => new Pager(fold, FIRST_REPEATS));
    this.pagers = [this.causes, this.chains, ...this.folds];
    this.findingCount = all(report, ".finding").length;
    this.platform = "";
  }

  /** The form's values, in the order of `CONTROLS`. */
  get values() {
    const data = new FormData(this.form);
    return CONTROLS.map((name) => `${data.get(name) ?? ""}`);
  }

  set values(values) {
    CONTROLS.forEach((name, position) => {
      Object.assign(this.form.elements.namedItem(name) ?? {}, { value: values[position] });
    });
    this.filter();
  }

  filter() {
    const [text, severity, platform, rule] = this.values;
    const words = lastPart(text).replaceAll('"', "").toLowerCase().split(/\s+/).filter(Boolean);
    const filter = { severity, platform, rule, words };
    this.showPlatform(platform);
    const countsByRule = this.filterFindings(filter);
    this.filterChains(filter);
    for (const option of this.form.querySelectorAll("option")) {
      if (option.value) {
        option.text = `${option.value} (${countsByRule.get(option.value) ?? 0})`;
      }
    }
    const findings = this.folds.reduce((sum, fold) => sum + fold.matching.length, 0);
    showCount(this.causes, findings, this.findingCount);
    showCount(this.chains, this.chains.matching.length, this.chains.items.length);
    this.drawFolds();
  }

  /**
   * Hides the other platform's badges, panels and links, and the colour that its findings give.
   * @param {string} platform
   */
  showPlatform(platform) {
    if (platform === this.platform) {
      return;
    }
    this.platform = platform;
    for (const part of all(this.report, ":is(a, .card > .panel)[data-platform]")) {
      part.hidden = !isOn(part, platform);
    }
    for (const holder of all(this.report, ".card[id], .chain")) {
      holder.classList.toggle("spared", !holder.querySelector(".badge:not([hidden])"));
    }
  }

  /**
   * Returns how many findings each rule has, among those that pass the other filters.
   * @param {Filter} filter
   */
  filterFindings({ severity, platform, rule, words }) {
    /** @type {Map<string | undefined, number>} */
    const counts = new Map();
    /** @type {Set<HTMLElement | null>} */
    const causes = new Set();
    for (const fold of this.folds) {
      const cause = fold.parent.parentElement;
      const hasSeverity = !severity || cause?.classList.contains(severity);
      fold.filter((finding) => {
        if (!hasSeverity || !isOn(finding, platform) || !hasWords(finding, textOfFinding, words)) {
          return false;
        }
        counts.set(finding.dataset.rule, (counts.get(finding.dataset.rule) ?? 0) + 1);
        return !rule || finding.dataset.rule === rule;
      });
      causes.add(fold.isEmpty() ? null : cause);
    }
    this.causes.filter((cause) => causes.has(cause));
    return counts;
  }

  /** @param {Filter} filter */
  filterChains({ severity, platform, rule, words }) {
    /** @param {HTMLElement} badge */
    const isWanted = (badge) =>
      isOn(badge, platform) &&
      (!severity || badge.classList.contains(severity)) &&
      (!rule || badge.dataset.rule === rule);
    this.chains.filter(
      (chain) =>
        isOn(chain, platform) &&
        (!(severity || rule) || all(chain, ".badge").some(isWanted)) &&
        hasWords(chain, textOfChain, words),
    );
  }

  /** The first fold that shows of a cause is its leading one, and does not say "more". */
  drawFolds() {
    let lastCause = null;
    for (const fold of this.folds) {
      const { parent } = fold;
      parent.hidden = fold.isEmpty();
      if (!parent.hidden) {
        parent.classList.toggle("leading", parent.parentElement !== lastCause);
        lastCause = parent.parentElement;
        const count = new Set([...fold.matching, ...fold.revealed]).size;
        all(parent, ":scope > p > .count").forEach((label) => (label.textContent = `${count}`));
      }
    }
  }

  /** Filters, and keeps the start of the list that the user is looking at in view. */
  filterInView() {
    const isAtSounds = this.chains.parent.getBoundingClientRect().top < innerHeight / 3;
    this.filter();
    const { parent } = isAtSounds && !this.chains.isEmpty() ? this.chains : this.causes;
    if (parent.getBoundingClientRect().top < this.form.getBoundingClientRect().bottom) {
      parent.scrollIntoView();
    }
  }

  /**
   * Shows a part of a list even if the filter or the list's length hides it.
   * @param {Element} target
   */
  reveal(target) {
    this.pagers.filter(({ parent }) => parent.contains(target)).forEach((pager) => pager.reveal(target));
    this.drawFolds();
    target.closest("details")?.toggleAttribute("open", true);
  }

  /** Unfolds all that matches, until the print is made. */
  unfoldForPrint() {
    const closed = this.folds.flatMap((fold) => fold.matching).filter((item) => !item.matches("[open]"));
    closed.forEach((finding) => finding.toggleAttribute("open", true));
    this.pagers.forEach((pager) => pager.draw(Infinity));
    const foldAgain = () => {
      closed.forEach((finding) => finding.toggleAttribute("open", false));
      this.pagers.forEach((pager) => pager.draw());
    };
    addEventListener("afterprint", foldAgain, { once: true });
  }
}

/**
 * @param {Pager} pager
 * @param {number} matching
 * @param {number} total
 */
function showCount({ parent }, matching, total) {
  const [output, noMatch] = all(parent, "h2 output, .no-match");
  output.textContent = matching === total ? `${total}` : `${matching} of ${total}`;
  noMatch.hidden = matching > 0 || total === 0;
}

/**
 * Makes a report's filters and links work.
 * @param {HTMLElement} report While it is out of the document, it does nothing.
 * @param {AbortSignal} [signal] Says that the report is gone for good.
 */
export function startFilters(report, signal) {
  const lists = new Lists(report);
  /** @type {Map<string, { link: HTMLElement, values: string[] }>} Where Back leads, by history state. */
  const departures = new Map();

  const arrive = () => {
    const departure = departures.get(history.state);
    const target = document.getElementById(location.hash.slice(1));
    if (departure) {
      if (`${departure.values}` !== `${lists.values}`) {
        lists.values = departure.values;
      }
      lists.reveal(departure.link);
      departure.link.focus();
    } else if (target && report.contains(target)) {
      lists.reveal(target);
      target.scrollIntoView({ block: target.matches(".card") ? "center" : "start" });
      if (target.matches(".finding, [tabindex]")) {
        focusOn(target);
      }
    }
  };

  report.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link?.hash || event.defaultPrevented) {
      return;
    }
    const state = `${Math.random()}`;
    departures.set(state, { link, values: lists.values });
    history.replaceState(state, "");
    // A link to where the address already points would add no step for Back.
    if (link.hash === location.hash) {
      event.preventDefault();
      history.pushState(null, "");
      arrive();
    }
  });
  lists.form.addEventListener("input", () => lists.filterInView());
  lists.form.addEventListener("submit", (event) => event.preventDefault());
  lists.form.addEventListener("reset", (event) => {
    event.preventDefault();
    lists.values = CONTROLS.map(() => "");
    all(lists.form, "input")[0].focus();
  });
  // The browser first scrolls and moves the focus in its own way.
  addEventListener("popstate", () => setTimeout(arrive), { signal });
  addEventListener("beforeprint", () => lists.unfoldForPrint(), { signal });
  lists.filter();
  report.classList.add("ready");
  arrive();
}
