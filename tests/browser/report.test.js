// @ts-check
// Uses the report as a modder would. Any test fails on a console error, a dialog or a request.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { HOSTILE_NAME, RATE, broken, clean, drone, hostile, large, shared, twoPlatforms } from "./mods.js";
import { isFirefox, launch, report, visit as visitIn } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());

const visit = visitIn.bind(null, browser);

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

test("the platform filter hides the other platform's badges, players and links", () =>
  visit(report(twoPlatforms()), async (page) => {
    const engine = page.locator(".chain", { hasText: "OSBDengine.amb" });
    await page.getByRole("radio", { name: "Mac" }).check();
    assert.deepEqual(await engine.locator(".badge:visible").allInnerTexts(), ["platform-lengths"]);
    assert.deepEqual(await engine.locator(".about b:visible").allInnerTexts(), ["Mac"]);
    await page.getByRole("link", { name: "Show it in its chain" }).first().click();
    assert.equal(await page.locator(".chain:has(:target) h3").innerText(), "OSBDhatch.imp on Mac");
  }));

test("words match names and files, but neither the mod's folder nor the advice", () =>
  visit(report(twoPlatforms()), async (page) => {
    for (const word of ["wind", "harbour/mod", "export"]) {
      await page.getByRole("searchbox").fill(word);
      assert.deepEqual([await shownRules(page), await shownChains(page)], [[], []], word);
      assert.equal(await page.locator(".no-match:visible").count(), 2);
    }
    await page.getByRole("searchbox").fill("harbour");
    assert.deepEqual(await shownRules(page), []);
    await page.getByRole("searchbox").fill("C:\\Mods\\harbour\\SNDDhatch2.aif.wav");
    assert.deepEqual([await shownRules(page), await shownChains(page)], [["bad-audio-data"], ["OSBDhatch.imp on Windows"]]);
    const options = await page.locator("option").allInnerTexts();
    assert.deepEqual(options.slice(1, 4), ["bad-audio-data (1)", "loop-seam (0)", "missing-sound (0)"]);
    await page.getByRole("searchbox").fill("nothing of the kind");
    await page.getByRole("button", { name: "Clear the filters" }).first().click();
    assert.equal((await shownRules(page)).length, 5);
  }));

test("a link keeps the filter and shows its card, and Back restores the filter and the focus", () =>
  visit(report(broken()), async (page) => {
    // Only the chain has this name, so the filter hides the finding.
    await page.getByRole("searchbox").fill("hatch1.aif");
    for (const round of ["to a new address", "to the same address"]) {
      await page.getByRole("link", { name: "missing-sound" }).press("Enter");
      await page.locator(".finding:target > summary:focus").waitFor();
      assert.match(await focusedText(page), /Hatch2\.aif/, round);
      assert.equal(await page.getByRole("searchbox").inputValue(), "hatch1.aif");
    }
    await page.getByRole("link", { name: "Show it in its chain" }).press("Enter");
    const card = page.locator(".card:target:focus");
    assert.match(await card.innerText(), /Hatch2\.aif\s+Missing/);
    assert.ok(await card.evaluate((shown) => shown.getBoundingClientRect().bottom <= innerHeight));

    await page.getByRole("searchbox").fill("engine");
    await page.evaluate(() => history.back());
    await page.locator(".finding > a:focus").waitFor();
    assert.equal(await page.getByRole("searchbox").inputValue(), "hatch1.aif");
  }));

test("an option leads to its explanation, each time", () =>
  visit(report(broken()), async (page) => {
    for (const round of ["to a new address", "to the same address"]) {
      await page.locator(".finding").getByRole("link", { name: "--fix" }).click();
      const meaning = page.locator("dt:focus + dd");
      assert.match(await meaning.innerText(), /^Changes the mod's files/, round);
      assert.ok(await meaning.evaluate((shown) => shown.getBoundingClientRect().bottom <= innerHeight), round);
    }
  }));

test("a SNDD loops only where it is looped, and plays at the speed that the game gives it", () =>
  visit(report(shared()), async (page) => {
    const [impulse, ambient] = ["backfire", "engine.amb"].map((hasText) => page.locator(".chain", { hasText }));
    assert.equal((await listen(page, impulse.locator(".play"))).loops, false);
    const { loops, rate } = await listen(page, ambient.getByRole("button", { name: "at 75% speed" }));
    assert.deepEqual({ loops, rate }, { loops: true, rate: 1.5 * RATE });
    await page.getByRole("searchbox").fill("hatch");
    await page.locator(".playing").waitFor({ state: "detached" });
  }));

test("a print has the findings that are folded", () =>
  visit(report(large(1)), async (page) => {
    const open = page.locator(".finding[open]:visible");
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await open.count(), 25);
    await page.evaluate(() => dispatchEvent(new Event("afterprint")));
    assert.equal(await open.count(), 1);
  }));

test("a filter's results start in view, and not with a line that says \"more\"", () =>
  visit(report(large(8)), async (page) => {
    await page.locator(".fold > .more:visible").click();
    await page.locator(".finding:visible").nth(60).scrollIntoViewIfNeeded();
    await page.getByRole("searchbox").fill("crowd7_take2");
    const top = await page.locator(".finding:visible").first().evaluate((first) => first.getBoundingClientRect().top);
    assert.ok(top > 50 && top < 600, `the first result is ${top} pixels down`);
    assert.equal(await page.locator(".fold > p:visible").count(), 0);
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
        document.body.append(Object.assign(new Image(), { src: "data:image/gif;base64,R0lGODlh" }));
      }),
  );
  assert.equal(await refused, "img-src");
  await page.close();
});

test("nothing is wider than a phone", async () => {
  for (const mod of [twoPlatforms(), hostile()]) {
    await visit(
      report(mod),
      async (page) => {
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 320);
      },
      { viewport: { width: 320, height: 640 } },
    );
  }
});

test("dark is dark", { skip: isFirefox && "a test cannot set its theme" }, () =>
  visit(
    report(clean()),
    async (page) => {
      const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.ok(background.match(/\d+/g)?.every((part) => Number(part) < 64), background);
    },
    { colorScheme: "dark" },
  ));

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
