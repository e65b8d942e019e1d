// @ts-check
// The page must give the command's own report of every sample, byte for byte.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { parseArgs } from "node:util";
import { command, inRepository, launch, newFolder, visit } from "./support.js";
import { PAGE, download, drop, gameRemembered } from "./user.js";

const browser = await launch();
after(() => browser.close());

/** @type {Record<string, { args: string[], cwd?: string }>} */
const SAMPLES = JSON.parse(readFileSync(inRepository("corpus/samples/expected.json"), "utf8"));
const OTHER_COMMANDS = ["render", "index", "diff", "show", "list", "build", "new"];

/**
 * Copies each path of a sample to where it has no neighbours, as the page sees none.
 * Returns the copies, and the options that the page has too. Others, such as `--fix`, are left off.
 * @param {{ args: string[], cwd?: string }} sample
 */
function runOf({ args, cwd = "" }) {
  const [text, flag] = /** @type {const} */ ([{ type: "string" }, { type: "boolean" }]);
  const options = { base: { ...text, multiple: true }, W: text, o: text, standalone: flag, audio: flag };
  const { values, positionals } = parseArgs({ args, options, strict: false });
  const copyTo = (/** @type {string} */ folder) => (/** @type {unknown} */ path) => {
    const original = resolve(inRepository("corpus/samples"), cwd, `${path}`);
    cpSync(original, join(folder, "chosen", basename(original)), { recursive: true });
    return join(folder, "chosen", basename(original));
  };
  const copyOfMod = copyTo(newFolder());
  const companions = positionals.filter((path) => path.endsWith(".dat")).map((path) => path.replace(/dat$/, "raw"));
  return {
    paths: positionals.map(copyOfMod),
    companions: companions.map(copyOfMod),
    bases: [values.base ?? []].flat().map(copyTo(newFolder())),
    standalone: Boolean(values.standalone),
    audio: Boolean(values.audio),
  };
}

test("every sample gives the command's report", (context) =>
  visit(browser, PAGE, async (page) => {
    await page.getByText("Options", { exact: true }).click();
    const linted = Object.entries(SAMPLES).filter(([, { args }]) => !OTHER_COMMANDS.includes(args[0]));
    assert.ok(linted.length > 100);
    for (const [name, sample] of linted) {
      await context.test(name, async () => {
        const { paths, companions, bases, standalone, audio } = runOf(sample);
        if (await page.locator("#forget-game").isVisible()) {
          await page.locator("#forget-game").click();
          await page.getByText("Drop Oni's folder here").waitFor();
        }
        await page.locator("[name=standalone]").setChecked(standalone);
        await page.locator("[name=audio]").setChecked(audio);
        for (const leaveOut of await page.locator("#packages button").all()) {
          await leaveOut.click();
        }
        for (const [position, base] of bases.entries()) {
          await drop(page, "#game", base);
          await (position === 0 ? gameRemembered(page) : page.locator("#packages b").waitFor());
        }
        await page.locator("#mod-state").evaluate((state) => state.replaceChildren());
        await drop(page, "#mod", ...paths, ...companions);
        await page.locator("#mod-state").getByText(basename(paths[0])).waitFor();
        const shown = await download(page, "osbd-lint-report.html", () => page.getByText("Save the report").click());

        const options = [...bases.map((base) => `--base=${base}`), standalone && "--standalone", audio && "--audio"];
        const expected = command(newFolder(), ...paths, ...options.flatMap((option) => option || []), "--format=html");
        assert.deepEqual(shown.toString().split("\n"), expected.split("\n"));
      });
    }
  }));
