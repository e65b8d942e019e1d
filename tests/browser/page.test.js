// @ts-check
// Uses the report as a modder would. Any test fails on a console error, a dialog or a request.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HOSTILE_NAME, RATE, broken, clean, drone, hostile, large, twoPlatforms } from "./mods.js";
import { launch, report } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} url
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} look
 */
async function visit(url, use, look = {}) {
  const page = await browser.newPage({ offline: true, ...look });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => request.url() === url || complaints.push(`request: ${request.url()}`));
  await page.goto(url);
  await use(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

/** @param {Page} page */
const shownRules = (page) =>
  page.locator(".finding:visible").evaluateAll((all) => all.map((finding) => finding.dataset.rule));

/** @param {Page} page */
const shownChains = (page) => page.locator(".chain:visible h3").allInnerTexts();

/** @param {Page} page */
const focusedText = (page) => page.locator(":focus").innerText();

/**
 * Presses a button, and returns what the page then gave Web Audio to play.
 * @param {Page} page
 * @param {import("playwright-core").Locator} button
 */
async function listen(page, button) {
  const heard = await page.evaluateHandle(() => {
    const { start } = AudioBufferSourceNode.prototype;
    /** @type {{ source?: AudioBufferSourceNode, offset?: number }} */
    const started = {};
    AudioBufferSourceNode.prototype.start = function (when, offset) {
      Object.assign(started, { source: this, offset });
      AudioBufferSourceNode.prototype.start = start;
      start.call(this, when, offset);
    };
    return started;
  });
  await button.press("Enter");
  await page.waitForFunction(({ source }) => source && source.context.currentTime > 0, heard);
  return heard.evaluate(({ source, offset }) => ({
    offset,
    loops: source?.loop,
    rate: source?.buffer?.sampleRate,
    samples: [...(source?.buffer?.getChannelData(0) ?? [])],
  }));
}

test("a clean mod has its verdict and its chains", () =>
  visit(report(clean()), async (page) => {
    assert.equal(await page.locator("h1").innerText(), "Passed: 0 errors, 0 warnings.");
    assert.deepEqual(await shownRules(page), []);
    assert.deepEqual(await shownChains(page), ["OSBDengine.amb", "OSBDhatch.imp"]);
  }));

test("severity, rule and words filter the findings and the chains", () =>
  visit(report(broken()), async (page) => {
    assert.deepEqual(await shownRules(page), ["missing-sound", "loop-seam"]);
    await page.getByLabel("Warnings").check();
    assert.deepEqual(await shownRules(page), ["loop-seam"]);
    assert.deepEqual(await shownChains(page), ["OSBDengine.amb"]);
    await page.getByLabel("All", { exact: true }).check();
    await page.getByRole("searchbox").fill("HATCH2 grp");
    assert.deepEqual(await shownRules(page), ["missing-sound"]);
    assert.deepEqual(await shownChains(page), ["OSBDhatch.imp"]);
    await page.getByLabel("Rule").selectOption("loop-seam");
    assert.deepEqual(await shownRules(page), []);
    assert.equal(await page.locator("#findings output").innerText(), "0 of 2");
  }));

test("the platform filter keeps what holds on that platform", () =>
  visit(report(twoPlatforms()), async (page) => {
    await page.getByRole("radio", { name: "Mac" }).check();
    assert.deepEqual(await shownRules(page), ["missing-sound", "missing-sound", "platform-lengths"]);
    assert.deepEqual(await shownChains(page), ["OSBDhatch.imp on Mac", "OSBDengine.amb"]);
    await page.getByRole("radio", { name: "Windows" }).check();
    assert.deepEqual(await shownRules(page), ["bad-audio-data", "platform-lengths", "loop-seam"]);
  }));

test("links lead from a finding to its chain and back, by keyboard and through a filter", () =>
  visit(report(broken()), async (page) => {
    await page.getByRole("link", { name: "Show it in its chain" }).first().press("Enter");
    assert.match(await page.locator(".chain:target .broken").innerText(), /Hatch2\.aif\s+Missing/);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    assert.equal(await focusedText(page), "missing-sound");

    // Only the chain has this name, so the filter hides the finding.
    for (const round of ["to a new address", "to the same address"]) {
      await page.getByRole("searchbox").fill("hatch1.aif");
      assert.deepEqual(await shownRules(page), [], round);
      await page.getByRole("link", { name: "missing-sound" }).press("Enter");
      await page.locator(".finding:target > summary:focus").waitFor();
      assert.match(await focusedText(page), /Hatch2\.aif/, round);
    }
  }));

test("an option leads to the steps for typing it, each time", () =>
  visit(report(broken()), async (page) => {
    for (const round of ["to a new address", "to the same address"]) {
      await page.locator(".finding").getByRole("link", { name: "--fix" }).click();
      const top = await page.locator("#commands").evaluate((steps) => steps.getBoundingClientRect().top);
      assert.ok(top < 600, `${round}: the steps are ${top} pixels down`);
    }
  }));

test("a loop plays its own samples round and round, until it is stopped", () =>
  visit(report(clean()), async (page) => {
    const button = page.getByRole("button", { name: "Play SNDDengine.aif" });
    const { samples, ...how } = await listen(page, button);
    assert.deepEqual(how, { offset: 0, loops: true, rate: RATE });
    assert.equal(samples.length, 2 * RATE);
    assert.ok(samples.every((sample, frame) => Math.abs(sample - drone(frame / RATE)) < 1e-4));

    const seam = page.getByRole("button", { name: "Hear the seam" });
    assert.equal((await listen(page, seam)).offset, 1);
    assert.equal(await button.getAttribute("aria-pressed"), "false");
    // The cursor starts in the middle, and so is here only after the seam.
    await page.waitForFunction(
      () => parseFloat(document.querySelector(".playing .cursor")?.getAttribute("x1") ?? "") < 50,
    );
    await page.keyboard.press("Escape");
    assert.equal(await page.locator(".playing").count(), 0);
  }));

test("any other sound ends by itself", () =>
  visit(report(clean()), async (page) => {
    const heard = await listen(page, page.getByRole("button", { name: "Play SNDDhatch1.aif" }));
    assert.equal(heard.loops, false);
    await page.locator(".playing").waitFor({ state: "detached" });
  }));

test("a gap is marked where it is", () =>
  visit(report(broken()), async (page) => {
    const wave = await page.locator(".finding .controls .wave").boundingBox();
    const band = await page.locator(".finding .controls .band rect").boundingBox();
    assert.ok(wave && band);
    assert.equal(((band.x - wave.x) / wave.width).toFixed(2), (2 / 2.09).toFixed(2));
  }));

test("names from files stay text", () =>
  visit(report(hostile()), async (page) => {
    assert.equal(await page.locator("img, main script, pre b").count(), 0);
    const shown = HOSTILE_NAME.replace("\u202E", "\\u{202e}");
    assert.deepEqual(await shownChains(page), [`OSBD${shown}.grp`, `SNDD${shown}`]);
    await listen(page, page.getByRole("button", { name: `Play SNDD${shown}` }).first());
  }));

test("the page's policy refuses a request", async () => {
  const page = await browser.newPage({ offline: true });
  await page.goto(report(clean()));
  const refused = page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        setTimeout(() => resolve("nothing"), 10_000);
        new Image().src = "report.html";
      }),
  );
  assert.equal(await refused, "img-src");
  await page.close();
});

test("nothing is wider than a phone, and dark is dark", async () => {
  for (const mod of [twoPlatforms(), hostile()]) {
    await visit(
      report(mod),
      async (page) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
        const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.ok(background.match(/\d+/g)?.every((part) => Number(part) < 64), background);
      },
      { viewport: { width: 320, height: 640 }, colorScheme: "dark" },
    );
  }
});

test("10,000 findings are shown a few at a time, and each can be reached", () =>
  visit(report(large()), async (page) => {
    const shown = page.locator(".list > .finding:not([hidden])");
    assert.equal(await page.locator("#findings output").innerText(), "10000");
    const atFirst = await shown.count();
    assert.ok(atFirst < 500, `${atFirst} findings are laid out`);
    await page.locator(".fold > .more:visible").first().click();
    assert.ok((await shown.count()) > atFirst);

    await page.locator("[name=text]").fill("crowd399_take24");
    assert.equal(await page.locator("#findings output").innerText(), "1 of 10000");
    const id = await shown.getAttribute("id");
    await page.locator("[name=text]").fill("");
    await page.evaluate((hash) => (location.hash = hash), `#${id}`);
    assert.equal(await page.locator(".finding[open]:target mark:visible").innerText(), "crowd399_take24.aif");
  }));
