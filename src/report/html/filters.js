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
    this.items = all(list, ":scope > *");
    this.matching = this.items;
    this.firstCount = firstCount;
    this.limit = firstCount;
    /** @type {Set<HTMLElement>} The items past the limit that a link has led to. */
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
    return this.matching.length;
  }

  showMore() {
    const next = this.matching[this.limit];
    this.limit += MORE_AT_ONCE;
    this.draw();
    focusOn(next);
  }

  /** @param {HTMLElement} target */
  reveal(target) {
    const item = this.matching.find((candidate) => candidate.contains(target));
    if (item) {
      this.revealed.add(item);
      this.draw();
    }
  }

  draw() {
    const shown = new Set([...this.matching.slice(0, this.limit), ...this.revealed]);
    for (const item of this.items) {
      item.toggleAttribute("hidden", !shown.has(item));
    }
    const rest = this.matching.length - shown.size;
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

/** @type {WeakMap<HTMLElement, string>} */
const texts = new WeakMap();

/**
 * @param {HTMLElement} item A finding or a chain.
 * @param {string} selector The parts of it that are searched.
 * @param {Filter} filter
 */
function hasPlatformAndWords(item, selector, { platform, words }) {
  if (platform && (item.dataset.platform ?? platform) !== platform) {
    return false;
  }
  return words.every((word) => {
    if (!texts.has(item)) {
      const parts = all(item, selector).map((part) => part.textContent);
      texts.set(item, parts.join(" ").toLowerCase());
    }
    return texts.get(item)?.includes(word);
  });
}

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const [findingSection, soundSection] = all(document, "#findings, #sounds");
const causes = new Pager(findingSection, FIRST_CARDS);
const chains = new Pager(soundSection, FIRST_CARDS);
const folds = new Map(all(document, ".fold").map((fold) => [fold, new Pager(fold, FIRST_REPEATS)]));
const findingCount = all(document, ".finding").length;

/**
 * Returns how many findings match.
 * @param {Filter} filter
 */
function filterFindings(filter) {
  let total = 0;
  for (const [fold, pager] of folds) {
    const hasSeverity = !filter.severity || fold.closest(`.cause.${filter.severity}`) !== null;
    const count = pager.filter(
      (finding) =>
        hasSeverity &&
        (!filter.rule || finding.dataset.rule === filter.rule) &&
        hasPlatformAndWords(finding, "summary, dd", filter),
    );
    fold.hidden = count === 0;
    all(fold, ":scope > p > .count").forEach((label) => (label.textContent = `${count}`));
    total += count;
  }
  causes.filter((cause) => cause.querySelector(":scope > .fold:not([hidden])") !== null);
  return total;
}

/**
 * Returns how many chains match.
 * @param {Filter} filter
 */
function filterChains(filter) {
  const { severity, rule } = filter;
  /** @param {HTMLElement} badge */
  const isWanted = (badge) =>
    (!severity || badge.classList.contains(severity)) && (!rule || badge.dataset.rule === rule);
  return chains.filter(
    (chain) =>
      (!(severity || rule) || all(chain, ".badge").some(isWanted)) &&
      hasPlatformAndWords(chain, ".card", filter),
  );
}

/**
 * @param {HTMLElement} section
 * @param {number} matching
 * @param {number} total
 */
function showCount(section, matching, total) {
  const [output] = all(section, "h2 output");
  output.textContent = matching === total ? `${total}` : `${matching} of ${total}`;
}

function applyFilter() {
  const data = new FormData(form);
  /** @param {string} name */
  const value = (name) => `${data.get(name) ?? ""}`;
  const filter = {
    severity: value("severity"),
    platform: value("platform"),
    rule: value("rule"),
    words: value("text").toLowerCase().split(/\s+/).filter(Boolean),
  };
  showCount(findingSection, filterFindings(filter), findingCount);
  showCount(soundSection, filterChains(filter), chains.items.length);
}

/**
 * Brings a finding or chain into view, even one that the filter or a long list hides.
 * @param {string} hash
 */
function follow(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target?.matches(".finding, .chain")) {
    return;
  }
  const pagers = [causes, chains, ...folds.values()];
  if (!pagers.some((pager) => pager.matching.includes(target))) {
    form.reset();
    applyFilter();
  }
  pagers.forEach((pager) => pager.reveal(target));
  if (target instanceof HTMLDetailsElement) {
    target.open = true;
  }
  target.scrollIntoView();
  focusOn(target);
}

form.addEventListener("input", applyFilter);
form.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("hashchange", () => follow(location.hash));
document.addEventListener("click", (event) => {
  // A link to where the address already points changes no hash.
  const link = event.target instanceof Element ? event.target.closest(".badge, .finding > a") : null;
  if (link?.getAttribute("href") === location.hash) {
    event.preventDefault();
    follow(location.hash);
  }
});
applyFilter();
document.body.classList.add("ready");
follow(location.hash);
