// @ts-check
// Does what a user does with the web page: drops, chooses and downloads.
//
// Firefox lets no test drop files, or pick a folder in its dialog. There the files are picked one
// by one, and given to the page in the form that a drop or the dialog would have.

import { existsSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { DOWNLOADS, inRepository, isFirefox } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

export const PAGE_FILE = inRepository("target/osbd-lint.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

/**
 * Returns the files at or below a path, from the folder that holds it.
 * @param {string} top
 */
export function filesBelow(top) {
  const below = statSync(top).isFile() ? [""] : readdirSync(top, { recursive: true, encoding: "utf8" });
  return below.filter((path) => statSync(join(top, path)).isFile()).map((path) => join(basename(top), path)).sort();
}

/**
 * Returns the browser's own files for these paths, each with its `webkitRelativePath`.
 * @param {Page} page
 * @param {string[]} tops
 */
async function pick(page, tops) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement("input"), { type: "file", multiple: true })),
  );
  await input.setInputFiles(tops.flatMap((top) => filesBelow(top).map((path) => join(dirname(top), path))));
  return input.evaluateHandle((picker, paths) => {
    picker.remove();
    return [...(picker.files ?? [])].map((file, position) =>
      Object.defineProperty(file, "webkitRelativePath", { value: paths[position] }),
    );
  }, tops.flatMap(filesBelow));
}

/**
 * @param {Page} page
 * @param {"#mod" | "#game"} zone
 * @param {string[]} paths
 */
export async function drop(page, zone, ...paths) {
  if (isFirefox) {
    return page.locator(zone).evaluate(dropAsEntries, await pick(page, paths));
  }
  await page.locator(zone).scrollIntoViewIfNeeded();
  const { x, y, height } = /** @type {DOMRect} */ (await page.locator(zone).boundingBox());
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 10, y: y + height / 2, data });
  }
  await session.detach();
}

/**
 * This runs in the page.
 * @param {Element} zone
 * @param {File[]} files
 */
function dropAsEntries(zone, files) {
  /**
   * @param {string} folder
   * @returns {object[]}
   */
  const entriesIn = (folder) => {
    const below = files.map((file) => file.webkitRelativePath).filter((path) => path.startsWith(folder));
    return [...new Set(below.map((path) => path.slice(folder.length).split("/")[0]))].map((name) => {
      const file = files.find((candidate) => candidate.webkitRelativePath === folder + name);
      const createReader = (rest = entriesIn(`${folder}${name}/`)) => ({
        readEntries: (/** @type {Function} */ take) => take(rest.splice(0, 3)),
      });
      return { name, isFile: Boolean(file), file: (/** @type {Function} */ take) => take(file), createReader };
    });
  };
  const items = entriesIn("").map((entry) => ({ kind: "file", webkitGetAsEntry: () => entry, getAsFile: () => null }));
  const event = new Event("drop", { bubbles: true, cancelable: true });
  zone.dispatchEvent(Object.assign(event, { dataTransfer: { types: ["Files"], items } }));
}

/**
 * Opens the browser's dialog, and picks a file or a folder in it.
 * @param {Page} page
 * @param {() => Promise<unknown>} open
 * @param {string} path
 */
export async function choose(page, open, path) {
  if (!isFirefox || statSync(path).isFile()) {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), open()]);
    return chooser.setFiles(path);
  }
  const files = await pick(page, [path]);
  await files.evaluate((value) => {
    const answer = (/** @type {Event} */ event) => {
      if (event.target instanceof HTMLInputElement && event.target.webkitdirectory) {
        removeEventListener("click", answer);
        event.preventDefault();
        Object.defineProperty(event.target, "files", { value, configurable: true }).dispatchEvent(new Event("change"));
      }
    };
    addEventListener("click", answer);
  });
  await open();
}

/**
 * Returns the bytes of the download that `start` starts.
 * @param {Page} page
 * @param {string} name
 * @param {() => Promise<unknown>} start
 */
export async function download(page, name, start) {
  if (!isFirefox) {
    const predicate = (/** @type {import("playwright-core").Download} */ file) => file.suggestedFilename() === name;
    const [file] = await Promise.all([page.waitForEvent("download", { predicate }), start()]);
    return readFileSync(await file.path());
  }
  // Playwright misses Firefox's downloads. One is whole once it has its name and no part file.
  const path = join(DOWNLOADS, name);
  await start();
  for (let waited = 0; waited < 120_000; waited += 20) {
    if (existsSync(path) && statSync(path).size > 0 && !readdirSync(DOWNLOADS).some((file) => file.endsWith(".part"))) {
      const bytes = readFileSync(path);
      rmSync(path);
      return bytes;
    }
    await setTimeout(20);
  }
  throw new Error(`${name} was not downloaded`);
}

/**
 * Waits until the page has taken a game, and has stored its index.
 * @param {Page} page
 */
export const gameRemembered = (page) => page.getByText("This browser will remember it.").waitFor();

/** @param {Page} page */
export const verdict = (page) => page.locator(".report h1").innerText();
