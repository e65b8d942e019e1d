// Holds the user's mod and options, and starts a new linter whenever they or the game change.

import { startPanels } from "../../src/report/html/panels.js";
import { BuildTab } from "./build.ts";
import { CheckTab } from "./check.ts";
import { type Selection, fromDialog, haveSameFiles } from "./choosing.ts";
import { byId, count, element, field } from "./dom.ts";
import { takeDrops } from "./dropping.ts";
import { GameBox } from "./game.ts";
import { HearTab } from "./hear.ts";
import { Linter, Problem } from "./linter.ts";
import { MendTab } from "./mend.ts";
import { Notices } from "./notices.ts";
import { type TabName, followOptions } from "./options.ts";
import type { Platform } from "./protocol.ts";
import { sample } from "./sample.ts";
import { Tabs } from "./tabs.ts";

const ROOTS_NAMED = 3;

let mod: Selection | null = null;
let linter: Linter | null = null;
/** The mod whose defaults the form for building has. Checking it again keeps the user's edits. */
let formFilledFor = "";

const modBox = byId("mod");
const options = byId<HTMLFormElement>("options-form");
const folderInput = byId<HTMLInputElement>("folder-input");
const filesInput = byId<HTMLInputElement>("files-input");
const notices = new Notices(byId("notices"));
const game = new GameBox(restart);
const check = new CheckTab(goTo);
const mend = new MendTab(notices);
const hear = new HearTab(notices, () => game.openDialog());
const build = new BuildTab(notices, upToDateLinter, () => hear.clear());
const tabs = new Tabs(fillTab);

function fillTab(name: TabName): void {
  if (linter && name === "mend") {
    mend.open(linter);
  } else if (linter && name === "hear") {
    hear.open(linter);
  }
}

function goTo(name: TabName): void {
  tabs.open(name);
  byId(`${name}-tab`).focus();
}

/** Drops every result, since none may be taken for that of the new input. */
async function restart(): Promise<void> {
  linter?.stop();
  linter = null;
  notices.clear();
  [check, mend, build, hear].forEach((tab) => tab.clear());
  tabs.offer(mod ? "everything" : game.base ? "hearing" : "nothing");
  if (!mod && !game.base) {
    return;
  }
  const packages = [...game.packages.values()];
  const started = new Linter({
    files: [mod, game.base, ...packages].flatMap((part) => part?.files ?? []),
    roots: mod?.roots ?? [],
    game: game.base?.path ?? null,
    packages: packages.map(({ path }) => path),
    standalone: field(options, "standalone").checked,
    platform: (field(options, "platform").value as Platform) || null,
    audio: field(options, "audio").checked,
  });
  linter = started;
  if (!mod) {
    tabs.open("hear");
    return;
  }
  const answer = await notices.during("Checking", started, () => started.ask("check", {}));
  if (answer && linter === started) {
    check.show(answer);
    if (formFilledFor !== `${started.input.roots}`) {
      formFilledFor = `${started.input.roots}`;
      build.fill(answer.value.defaults);
    }
    fillTab(tabs.current);
  }
}

async function readMod(read: () => Promise<Selection>): Promise<Selection | null> {
  return notices.during("Listing the files", null, async () => {
    const selection = await read();
    if (selection.files.length === 0) {
      throw new Problem("That folder is empty.", "Choose the folder that holds your mod's files.");
    }
    return selection;
  });
}

function setMod(selection: Selection): Promise<void> {
  mod = selection;
  const { roots, files, reread } = selection;
  const more = roots.length > ROOTS_NAMED ? ` and ${roots.length - ROOTS_NAMED} more` : "";
  const tip = reread ? "" : " After an edit, Check again asks you to choose it anew.";
  const time = new Date().toLocaleTimeString("en-GB");
  byId("mod-state").replaceChildren(
    element("b", {}, roots.slice(0, ROOTS_NAMED).join(", ") + more),
    element("span", { className: "hint" }, `${count(files.length, "file")}, as at ${time}.${tip}`),
  );
  modBox.classList.add("filled");
  byId("check-again").hidden = false;
  byId("choose-folder").classList.remove("primary");
  byId("upload-hint").hidden = true;
  return restart();
}

async function chooseMod(read: () => Promise<Selection>): Promise<void> {
  const selection = await readMod(read);
  if (selection) {
    tabs.open("check");
    await setMod(selection);
  }
}

function checkAgain(): void {
  if (mod?.reread) {
    chooseMod(mod.reread);
  } else {
    (mod?.files[0].path.includes("/") ? folderInput : filesInput).click();
  }
}

/** A package must hold the user's latest edits, even if they have not checked them. */
async function upToDateLinter(): Promise<Linter | null> {
  if (mod?.reread) {
    const selection = await readMod(mod.reread);
    if (!selection) {
      return null;
    } else if (!haveSameFiles(selection, mod)) {
      await setMod(selection);
    }
  }
  return linter;
}

byId("choose-folder").onclick = () => folderInput.click();
byId("choose-files").onclick = () => filesInput.click();
byId("try-sample").onclick = () => chooseMod(sample);
byId("check-again").onclick = checkAgain;
for (const input of [folderInput, filesInput]) {
  input.onchange = () => chooseMod(async () => fromDialog(input));
}
options.onchange = restart;
takeDrops((read) => game.choose(read), chooseMod);
followOptions((name) => tabs.open(name));
startPanels();
tabs.offer("nothing");
tabs.open("check");
document.body.classList.add("started");
game.recall();
