// @ts-check
// Times the web page for `ci/bench page`: `node timing.js GAME DUB`. It prints a line for each round,
// with the milliseconds to lint the game, to build the dub, and to answer the slowest click meanwhile.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { launch, visit } from "./support.js";
import { PAGE, drop, verdict } from "./user.js";

const ROUNDS = 5;
/** A user takes at least this long to find a folder. The page compiles its module meanwhile. */
const CHOOSING_MS = 1000;
const CLICK_INTERVAL_MS = 100;
const [game, dub] = process.argv.slice(2).map((path) => resolve(path));

/**
 * Starts a watch in the page, from an event to the first frame that shows an element.
 * @param {import("playwright-core").Page} page
 * @param {string} type
 * @param {string} selector
 */
async function watch(page, type, selector) {
  const handle = await page.evaluateHandle(
    ([type, selector]) => ({
      elapsed: new Promise((finish) => {
        const poll = (/** @type {Event} */ event) =>
          document.querySelector(selector) ? finish(performance.now() - event.timeStamp) : requestAnimationFrame(() => poll(event));
        addEventListener(type, poll, { once: true, capture: true });
      }),
    }),
    [type, selector],
  );
  return () => handle.evaluate(({ elapsed }) => elapsed);
}

const browser = await launch();
for (let round = 0; round < ROUNDS; round++) {
  await visit(browser, PAGE, async (page) => {
    await setTimeout(CHOOSING_MS);
    const linting = await watch(page, "drop", ".report.ready");
    await drop(page, "#mod", game);
    const lintMs = await linting();
    assert.match(await page.locator(".report header").innerText(), /Passed[^]*7386 SNDDs/);

    await page.getByText("Options", { exact: true }).click();
    await page.getByLabel("needs nothing of the game").check();
    await drop(page, "#mod", dub);
    await page.locator(".subject").getByText("Dub").waitFor();
    await verdict(page);
    await page.getByRole("tab", { name: "Build" }).click();
    const building = await watch(page, "submit", "#build-result a");
    const summary = await page.getByText("More options").elementHandle();
    await page.getByRole("button", { name: "Build the package" }).click();
    let isBuilt = false;
    const built = building().finally(() => (isBuilt = true));
    const clicks = [];
    while (!isBuilt) {
      const start = performance.now();
      await summary?.click({ force: true });
      clicks.push(performance.now() - start);
      await setTimeout(CLICK_INTERVAL_MS);
    }
    console.log(lintMs, await built, Math.max(...clicks));
  });
}
await browser.close();
