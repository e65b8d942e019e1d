// @ts-check
// Does each job of the web page, by mouse and by keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { HOSTILE_NAME, broken, clean, dub, hostile, music, recordings, silence } from "./mods.js";
import { command, gameWithLines, inRepository, isFirefox, launch, newFolder, save, visit } from "./support.js";
import { PAGE, PAGE_FILE, choose, download, drop, filesBelow, gameRemembered, verdict } from "./user.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

const GAME = gameWithLines();
const CLEAN = "Passed: 0 errors, 0 warnings.";

const browser = await launch();
after(() => browser.close());

/** @param {(page: Page) => Promise<void>} use */
const onPage = (use) => visit(browser, PAGE, use);

/** The keyboard must come to a control by Tab, or by the arrows among tabs, and use it with a key. */
async function byKeyboard(/** @type {Locator} */ control) {
  const page = control.page();
  await control.waitFor();
  const role = await control.evaluate((element) => element.getAttribute("role") ?? element.getAttribute("type"));
  const stop = role === "tab" ? page.getByRole("tab", { selected: true }) : control;
  const hasFocus = (/** @type {Locator} */ locator) => locator.evaluate((element) => element.matches(":focus"));
  const isAhead = await stop.evaluate((element) => !((document.activeElement?.compareDocumentPosition(element) ?? 0) & 2));
  for (let presses = 0; !(await hasFocus(control)); presses++) {
    assert.ok(presses < 60, `the keyboard does not reach ${control}`);
    await page.keyboard.press((await hasFocus(stop)) ? "ArrowRight" : isAhead ? "Tab" : "Shift+Tab");
  }
  await page.keyboard.press(role === "checkbox" ? "Space" : "Enter");
}

/** @type {Record<string, (control: Locator) => Promise<void>>} */
const WAYS = { mouse: (control) => control.click(), keyboard: byKeyboard };

const button = (/** @type {Page} */ page, /** @type {string | RegExp} */ name) => page.getByRole("button", { name });
const tab = (/** @type {Page} */ page, /** @type {string} */ name) => page.getByRole("tab", { name });

/** Returns the files at or below a path, with their bytes. */
const contentOf = (/** @type {string} */ top) => filesBelow(top).map((path) => [path, readFileSync(join(dirname(top), path))]);

/** Makes each new worker work for ever, until `end` is called. Real work may be over before Cancel is reached. */
const stallWorkers = (/** @type {Page} */ page) =>
  page.evaluateHandle(() => {
    const RealWorker = Worker;
    const counts = { started: 0, stopped: 0 };
    let announceStart = () => {};
    const start = new Promise((resolve) => (announceStart = () => resolve(null)));
    const endless = URL.createObjectURL(new Blob(["onmessage = () => { for (;;); };"], { type: "text/javascript" }));
    window.Worker = class extends RealWorker {
      constructor() {
        super(endless);
        counts.started++;
        announceStart();
      }
      /** @override */
      terminate() {
        super.terminate();
        counts.stopped++;
      }
    };
    return {
      start,
      end() {
        window.Worker = RealWorker;
        return counts;
      },
    };
  });

function unpack(/** @type {Buffer} */ zip) {
  const folder = newFolder();
  writeFileSync(join(folder, "download.zip"), zip);
  execFileSync("unzip", ["-q", "download.zip"], { cwd: folder });
  return folder;
}

/** Returns the samples that the page has given a player. */
async function heard(/** @type {Page} */ page, /** @type {string} */ label) {
  const player = page.locator(`audio[aria-label="${label}"]`);
  const save = () => player.evaluate((/** @type {HTMLAudioElement} */ { src }) => {
    Object.assign(document.createElement("a"), { href: src, download: "heard.wav" }).click();
  });
  return samplesOf(await download(page, "heard.wav", save));
}

const samplesOf = (/** @type {Buffer} */ wav) => wav.subarray(44, 44 + wav.readUInt32LE(40));

function rendered(/** @type {string[]} */ ...args) {
  const folder = newFolder();
  command(folder, "render", ...args, "-o", "mix.wav");
  return samplesOf(readFileSync(join(folder, "mix.wav")));
}

for (const [way, use] of Object.entries(WAYS)) {
  test(`a game and a folder of MP3s become a package that lints clean, by ${way}`, () =>
    onPage(async (page) => {
      const mod = save(dub(), "my dub");
      await choose(page, () => use(button(page, "Choose Oni's folder")), GAME);
      await gameRemembered(page);
      await choose(page, () => use(button(page, "Choose a folder")), mod);
      await use(button(page, "Build a package"));
      await use(page.getByLabel("as loud as the stock sound"));
      await use(button(page, "Build the package"));
      const zip = await download(page, "80100MyDub.zip", () => use(page.getByRole("link", { name: "Download 80100MyDub.zip" })));

      const folder = newFolder();
      command(folder, "build", mod, "--base", GAME, "--match-loudness", "-o", "80100MyDub.zip");
      assert.ok(zip.equals(readFileSync(join(folder, "80100MyDub.zip"))));
      await choose(page, () => use(button(page, "Choose a zip or files")), join(folder, "80100MyDub.zip"));
      await page.locator(".subject").getByText("80100MyDub.zip").waitFor();
      assert.equal(await verdict(page), CLEAN);
    }));

  test(`the sample's fixes are shown, safe ones apart from guesses, and downloaded, by ${way}`, () =>
    onPage(async (page) => {
      await use(button(page, "Try a sample"));
      assert.equal(await verdict(page), "Failed: 2 errors, 1 warning.");
      await use(button(page, "Mend 2 findings"));
      assert.equal(await page.locator("#safe-fixes del").innerText(), "<Sound>Hatch2.aif</Sound>");
      assert.equal(await page.locator("#safe-fixes ins").innerText(), "<Sound>hatch2.aif</Sound>");
      assert.equal(await page.locator("#guesses ins").innerText(), "<Group>ship_bell</Group>");
      for (const [name, left] of [["the mended mod", "Failed: 1 error"], ["guesses too", "Passed: 0 errors"]]) {
        const zip = await download(page, "Harbour sample-mended.zip", () => use(button(page, name)));
        assert.match(command(unpack(zip), "Harbour sample"), new RegExp(left));
      }
    }));

  test(`a replacement is found and heard beside the stock sound, and the sheet downloaded, by ${way}`, () =>
    onPage(async (page) => {
      const mod = save({ ...dub(), "osbd-lint.toml": "version = 2\n[build]\n" });
      await drop(page, "#game", GAME);
      await gameRemembered(page);
      await drop(page, "#mod", mod);
      await verdict(page);
      await use(tab(page, "Find and hear"));
      await page.getByLabel("Find a sound").fill("hello .amb");
      await use(page.locator("#found button"));
      assert.match(await page.locator(".chain").first().innerText(), /lab\/main\.bsl[^]*SNDDguard_hello\.aif/);
      assert.ok((await heard(page, "With the mod")).equals(rendered("OSBDguard_hello.amb", mod, "--base", GAME)));
      assert.ok((await heard(page, "The stock sound")).equals(rendered("OSBDguard_hello.amb", GAME)));
      await use(page.locator(".version li button").first());
      await page.waitForFunction(() => (document.querySelector("audio")?.currentTime ?? 0) > 0);

      const sheet = await download(page, "dialogue.csv", () => use(button(page, "the sheet for a dub")));
      assert.equal(`${sheet}`, command(mod, "list", "--base", GAME, "--kind=dialogue", "--format=csv"));
    }));

  test(`the game is remembered until it is forgotten, by ${way}`, () =>
    onPage(async (page) => {
      const mod = save(dub());
      await drop(page, "#game", GAME);
      await gameRemembered(page);
      await page.reload();
      assert.match(await page.locator("#game.filled #game-state").innerText(), /^game\s+Remembered from/);
      await drop(page, "#mod", mod);
      await page.getByText("The base is oni-index.json.").waitFor();
      await use(tab(page, "Find and hear"));
      await page.getByLabel("Find a sound").fill("guard_hello.mp3 ");
      await use(page.locator("#found button").first());
      await choose(page, () => use(page.locator(".version").getByRole("button", { name: "Choose Oni's" })), GAME);
      await page.locator('audio[aria-label="The stock sound"]').waitFor();
      await gameRemembered(page);

      await use(button(page, "Forget this game"));
      await page.getByText("Drop Oni's folder here").waitFor();
      await page.reload();
      await drop(page, "#mod", mod);
      await verdict(page);
      assert.doesNotMatch(await page.locator(".notes").innerText(), /The base is/);
    }));

  test(`"Check again" asks for a chosen folder again, and sees an edit, by ${way}`, () =>
    onPage(async (page) => {
      const mod = save({ ...clean(), "OSBDhatch.grp.xml": broken()["OSBDhatch.grp.xml"] });
      await choose(page, () => use(button(page, "Choose a folder")), mod);
      assert.match(await verdict(page), /1 error/);
      writeFileSync(join(mod, "OSBDhatch.grp.xml"), clean()["OSBDhatch.grp.xml"]);
      await choose(page, () => use(button(page, "Check again")), mod);
      await page.getByRole("heading", { name: CLEAN }).waitFor();
    }));

  test(`work can be cancelled, and started again, by ${way}`, () =>
    onPage(async (page) => {
      const stall = await stallWorkers(page);
      await drop(page, "#mod", save(clean()));
      await stall.evaluate((stall) => stall.start);
      await use(button(page, "Cancel"));
      await page.locator(".task").waitFor({ state: "detached" });
      assert.deepEqual(await stall.evaluate((stall) => stall.end()), { started: 1, stopped: 1 });
      assert.equal(await page.locator(".report, .problem").count(), 0);
      await use(button(page, "Try a sample"));
      assert.match(await verdict(page), /2 errors/);
    }));
}

test("a dropped folder is read again, for a check and for a build", { skip: isFirefox && "no test can drop in Firefox" }, () =>
  onPage(async (page) => {
    const mod = save(clean());
    await drop(page, "#mod", mod);
    assert.equal(await verdict(page), CLEAN);
    writeFileSync(join(mod, "OSBDextra.grp.xml"), broken()["OSBDhatch.grp.xml"]);
    await button(page, "Check again").click();
    await page.getByRole("heading", { name: "Failed: 1 error" }).waitFor();
    await tab(page, "Build").click();
    await button(page, "Build the package").click();
    await page.getByText("No package was made").waitFor();
    writeFileSync(join(mod, "OSBDextra.grp.xml"), clean()["OSBDhatch.grp.xml"]);
    await button(page, "Build the package").click();
    await page.getByText("Your package is ready").waitFor();
  }));

test("each kind of recording and each option gives the command's bytes", () =>
  onPage(async (page) => {
    const seeds = ["mp3.mp3", "flac.flac", "vorbis.ogg", "wav-f32le.wav", "aiff-s16be.aiff"].map((name) => [
      name.replace("-", "_"),
      readFileSync(inRepository(`corpus/recording/seed-${name.split(".")[0]}`)),
    ]);
    const mod = save({ ...clean(), ...music(), ...recordings(2, 3), ...Object.fromEntries(seeds) });
    writeFileSync(join(mod, "SNDDengine.aif.wav"), broken()["SNDDengine.aif.wav"]);
    await drop(page, "#mod", mod);
    await verdict(page);
    await tab(page, "Build").click();
    await page.getByText("More options").click();
    const args = ["build", mod, "-o", "80100Harbour.zip"];
    /** @type {[string[], () => Promise<unknown>][]} */
    const steps = [
      [[], async () => {}],
      [["--mend-loops"], () => page.getByLabel("Cut the gaps").check()],
      [["--pcm"], () => page.getByLabel("uncompressed").check()],
      [["--platform=windows"], () => page.getByLabel("Build for").selectOption("windows")],
    ];
    for (const [option, set] of steps) {
      await set();
      await button(page, "Build the package").click();
      const zip = await download(page, "80100Harbour.zip", () => page.getByText("Download 80100Harbour.zip").click());
      const folder = newFolder();
      args.push(...option);
      command(folder, ...args);
      assert.ok(zip.equals(readFileSync(join(folder, "80100Harbour.zip"))), `${args}`);
    }
  }));

test("all the files of a folder can be picked, notes included, or its zip built from", () =>
  onPage(async (page) => {
    const mod = save({ ...dub(), "notes.txt": "take 2 is better" }, "dub");
    execFileSync("zip", ["-qr", "dub.zip", "dub"], { cwd: dirname(mod) });
    await drop(page, "#game", GAME);
    await gameRemembered(page);
    await drop(page, "#mod", ...filesBelow(mod).map((path) => join(dirname(mod), path)));
    await page.getByText("Checked 2 files").waitFor();
    await drop(page, "#mod", `${mod}.zip`);
    await page.locator(".subject").getByText(/^dub$/).waitFor();
    await button(page, "Build a package").click();
    await button(page, "Build the package").click();
    await page.getByText("Download 80100Dub.zip").waitFor();
  }));

test("a mended folder or zip is what --fix makes, and the user's files stay", () =>
  onPage(async (page) => {
    const mod = save({ ...broken(), "notes.txt": "kept", "osbd-lint.toml": "standalone = true" });
    const before = contentOf(mod);
    const fixed = join(newFolder(), "harbour");
    cpSync(mod, fixed, { recursive: true });
    command(fixed, ".", "--fix");
    execFileSync("zip", ["-qr", "harbour.zip", "harbour"], { cwd: dirname(mod) });
    for (const path of [mod, `${mod}.zip`]) {
      await page.reload();
      await drop(page, "#mod", path);
      await verdict(page);
      await tab(page, "Mend").click();
      const zip = await download(page, "harbour-mended.zip", () => button(page, "the mended mod").click());
      assert.deepEqual(contentOf(join(unpack(zip), "harbour")), contentOf(fixed));
    }
    assert.deepEqual(contentOf(mod), before);
  }));

test("music plays whole, with its joins, as on either platform", () =>
  onPage(async (page) => {
    const mod = save(music());
    await drop(page, "#mod", mod);
    await verdict(page);
    await tab(page, "Find and hear").click();
    await button(page, "OSBDtheme.amb").click();
    // The in sound takes 11 s, and the loop 2 s.
    assert.ok((await heard(page, "With the mod")).equals(rendered("theme", mod, "--seconds=14")));
    assert.deepEqual(await page.locator(".version li button").allInnerTexts(), ["0:00.0", "0:11.0", "0:15.0"]);
    await page.getByRole("radio", { name: "Mac" }).check();
    await page.getByText("Nothing can be heard.").waitFor();
    assert.match(await page.locator(".remarks").innerText(), /exists only for the other platform/);
  }));

test("a game alone can be searched and heard, and a saved report holds none of its audio", () =>
  onPage(async (page) => {
    await drop(page, "#game", GAME);
    await button(page, "SNDDguard_bye.aif").click();
    assert.ok((await heard(page, "The stock sound")).equals(rendered("SNDDguard_bye.aif", GAME)));
    await drop(page, "#mod", GAME);
    const saved = await download(page, "osbd-lint-report.html", () => page.getByText("Save the report").click());
    assert.match(`${saved}`, /Sound check of <code>game/);
    assert.doesNotMatch(`${saved}`, /id="samples-/);
  }));

test("an option in a finding leads to its control", () =>
  onPage(async (page) => {
    await button(page, "Try a sample").click();
    await page.getByRole("link", { name: "Do this under Build" }).click();
    assert.ok(await page.getByLabel("Cut the gaps").isChecked());
    await tab(page, "Check").click();
    await page.locator(".finding").getByRole("link", { name: "--fix" }).first().click();
    await page.getByRole("heading", { name: "Safe fixes" }).waitFor();
  }));

test("a wrong folder or a damaged file gets a plain message, and the page goes on", () =>
  onPage(async (page) => {
    const photos = save({ "beach.jpg": "no sound" }, "photos");
    await drop(page, "#game", photos);
    assert.match(await page.locator("#game").getByRole("alert").innerText(), /photos is not Oni's folder/);
    const cut = join(newFolder(), "cut");
    cpSync(GAME, cut, { recursive: true });
    writeFileSync(join(cut, "level0_Final.dat"), "damaged");
    await drop(page, "#game", cut);
    await page.getByText("level0_Final.dat cannot be read whole").waitFor();
    await drop(page, "#mod", photos);
    assert.match(await page.locator("#notices").getByRole("alert").innerText(), /nothing to lint in photos/i);
    await drop(page, "#mod", join(save({ "mod.zip": "PK, but no zip" }), "mod.zip"));
    assert.match(await verdict(page), /^Failed/);
    await drop(page, "#mod", save(clean()));
    await page.getByRole("heading", { name: CLEAN }).waitFor();
    assert.equal(await page.locator("#notices").getByRole("alert").count(), 0);
  }));

test("too little memory gets a plain message, and the page goes on", { skip: isFirefox && "it has no such switch" }, async () => {
  // 640 pages are 40 MiB.
  const small = await launch(["--js-flags=--wasm-max-mem-pages=640"]);
  await visit(small, PAGE, async (page) => {
    await drop(page, "#mod", save({ "SNDDlong.aif.wav": silence(540) }));
    assert.match(await page.getByRole("alert").innerText(), /too little memory/);
    await button(page, "Try a sample").click();
    assert.match(await verdict(page), /2 errors/);
  }).finally(() => small.close());
});

test("names from files stay text", () =>
  onPage(async (page) => {
    await drop(page, "#mod", save(hostile(), "<img src=x>"));
    await verdict(page);
    await tab(page, "Find and hear").click();
    await button(page, `SNDD${HOSTILE_NAME.slice(0, 20)}`).click();
    await page.locator("audio").waitFor();
    assert.equal(await page.locator("img").count(), 0);
  }));

test("it works from a static host, and asks that for nothing else", async () => {
  /** @type {(string | undefined)[]} */
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html").end(readFileSync(PAGE_FILE));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await visit(browser, `http://127.0.0.1:${port}/`, async (page) => {
    await drop(page, "#mod", save(clean()));
    assert.equal(await verdict(page), CLEAN);
  }).finally(() => server.close().closeAllConnections());
  assert.deepEqual(asked, ["/"]);
});

test("no tab is wider than a phone", () =>
  visit(browser, PAGE, async (page) => {
    await button(page, "Try a sample").click();
    for (const [name, content] of [["Check", ".chain"], ["Mend", "#guesses"], ["Build", "#build-form"], ["Find and hear", "#found li"]]) {
      await tab(page, name).click();
      await page.locator(content).first().waitFor();
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 320, name);
    }
  }, { viewport: { width: 320, height: 640 } }));
