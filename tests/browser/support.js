// @ts-check
// Makes a report of a mod with the real binary, and opens it from its file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} name */
function variable(name) {
  return process.env[name] || assert.fail(`${name} is not set: run ci/browser`);
}

const scratch = mkdtempSync(join(tmpdir(), "osbd-lint-browser-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function launch() {
  return chromium.launch({ executablePath: variable("CHROMIUM"), args: ["--disable-lcd-text"] });
}

/**
 * Returns the address of the page.
 * @param {import("./mods.js").Mod} mod
 * @param {string[]} options
 */
export function report(mod, options = []) {
  const cwd = mkdtempSync(join(scratch, "run-"));
  for (const [path, content] of Object.entries(mod)) {
    const file = join(cwd, "harbour", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  const args = ["harbour", "--standalone", "--format", "html", "-o", "report.html", ...options];
  const run = spawnSync(variable("OSBD_LINT_BINARY"), args, { cwd, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr ?? run.error);
  return pathToFileURL(join(cwd, "report.html")).href;
}
