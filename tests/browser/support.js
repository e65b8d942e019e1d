// @ts-check
// Runs the real binary, and opens pages from their files in the browser that BROWSER names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string} name */
function variable(name) {
  return process.env[name] || assert.fail(`${name} is not set: run ci/browser`);
}

/** @param {string} path From the repository's root. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const isFirefox = process.env.BROWSER === "firefox";
const scratch = mkdtempSync(join(tmpdir(), "osbd-lint-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const newFolder = () => mkdtempSync(join(scratch, "run-"));
export const DOWNLOADS = newFolder();

/** @param {string[]} chromiumArgs */
export function launch(chromiumArgs = []) {
  // Without a sound card, Firefox plays only into a mock. Its list of downloads would take the keys.
  const firefoxUserPrefs = { "media.cubeb.force_mock_context": true, "browser.download.alwaysOpenPanel": false };
  return isFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath: variable("FIREFOX"), firefoxUserPrefs, downloadsPath: DOWNLOADS })
    : chromium.launch({ executablePath: variable("CHROMIUM"), args: ["--disable-lcd-text", ...chromiumArgs] });
}

/**
 * Uses a page, offline. It fails on a console message, a dialog or a request.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} look
 */
export async function visit(browser, url, use, look = {}) {
  const page = await browser.newPage({ offline: url.startsWith("file:"), ...look });
  page.setDefaultTimeout(Number(process.env.TIMEOUT_MS ?? 120_000));
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => complaints.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => {
    // These two kinds of address stand for bytes that the page holds itself.
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) {
      complaints.push(`request: ${request.url()}`);
    }
  });
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
  }
}

/**
 * Returns what the command prints.
 * @param {string} cwd
 * @param {string[]} args
 */
export function command(cwd, ...args) {
  const run = spawnSync(variable("OSBD_LINT_BINARY"), args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(run.status === 0 || run.status === 1, run.stderr ?? run.error);
  return run.stdout;
}

/**
 * Returns the path of the mod's folder.
 * @param {import("./mods.js").Mod} mod
 */
export function save(mod, name = "harbour") {
  const folder = join(newFolder(), name);
  for (const [path, content] of Object.entries(mod)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/**
 * Returns the address of a mod's report.
 * @param {import("./mods.js").Mod} mod
 * @param {string[]} options
 */
export function report(mod, options = []) {
  const cwd = dirname(save(mod));
  command(cwd, "harbour", "--standalone", "--format", "html", "-o", "report.html", ...options);
  return pathToFileURL(join(cwd, "report.html")).href;
}

/** Returns the path of a small game whose script speaks two lines. */
export function gameWithLines(name = "game") {
  const game = join(newFolder(), name);
  cpSync(inRepository("corpus/samples/heard/mp3-with-a-stock-name/game"), game, { recursive: true });
  const script = "func void main(void)\n{\n\tsound_dialog_play guard_hello\n\tsleep 600\n\tsound_dialog_play guard_bye\n}\n";
  writeFileSync(join(game, "IGMD/lab/main.bsl"), script);
  return game;
}
