// The tab "Find and hear" shows a sound's chains, and plays its mix with the mod and without.

import { stopPanel } from "../../src/report/html/panels.js";
import { byId, count, download, element, field, fromHtml, release } from "./dom.ts";
import { Finder } from "./finder.ts";
import { type Answer, type Linter, Problem } from "./linter.ts";
import type { Notices } from "./notices.ts";
import { labelOptions } from "./options.ts";
import type { Html, Platform } from "./protocol.ts";

const SECONDS_BEFORE_JOIN = 1.5;
const MOST_LINES = 20;

const minutesAndSeconds = (time: number) => `${Math.floor(time / 60)}:${(time % 60).toFixed(1).padStart(4, "0")}`;

function soundAlike(one: Answer<"listen">, other: Answer<"listen">): boolean {
  return (
    JSON.stringify(one.value) === JSON.stringify(other.value) &&
    one.file.length === other.file.length &&
    one.file.every((byte, position) => byte === other.file[position])
  );
}

export class HearTab {
  #finder = new Finder((name) => {
    this.#choose(name);
    this.#sound.scrollIntoView({ block: "nearest" });
  });
  #form = byId<HTMLFormElement>("listen-form");
  #placeholder = byId("no-sound");
  #sound = byId("sound");
  #title = byId("sound-name");
  #stopField = byId("stop-field");
  #versions = byId("versions");
  #chains = byId("sound-chains");
  #linter: Linter | null = null;
  #name: string | null = null;
  #seed = 0;
  /** Counts the mixes that were asked for. Only the last is shown. */
  #mixes = 0;

  constructor(
    private readonly notices: Notices,
    private readonly chooseGame: () => void,
  ) {
    this.#form.onchange = () => this.#form.reportValidity() && this.#mix();
    this.#form.onsubmit = (event) => event.preventDefault();
    byId("draw-again").onclick = () => {
      this.#seed++;
      this.#mix();
    };
    byId("get-sheet").onclick = () => this.#downloadSheet();
    this.#chains.onclick = () => this.#pause();
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#pause());
  }

  /** Forgets all but which sound was chosen. */
  clear(): void {
    this.#linter = null;
    this.#finder.fill([]);
    this.#showVersions([]);
    this.#chains.replaceChildren();
    this.#sound.hidden = true;
    this.#placeholder.hidden = false;
  }

  async open(linter: Linter): Promise<void> {
    if (this.#linter === linter) {
      return;
    }
    this.#linter = linter;
    const answer = await this.notices.during("Listing the sounds", linter, () => linter.ask("names", {}));
    if (this.#linter !== linter) {
      return;
    } else if (!answer) {
      this.#linter = null;
      return;
    }
    const { resources } = answer.value;
    this.#finder.fill(resources);
    if (this.#name !== null && resources.some(({ name }) => name === this.#name)) {
      await this.#choose(this.#name);
    }
  }

  async #choose(name: string): Promise<void> {
    const linter = this.#linter;
    this.#name = this.#title.textContent = name;
    this.#seed = 0;
    field(this.#form, "seconds").value = "";
    this.#sound.hidden = false;
    this.#placeholder.hidden = true;
    this.#chains.replaceChildren();
    this.#showVersions([]);
    const chains = linter && (await this.notices.during("Following the chain", linter, () => linter.ask("chains", { name })));
    if (chains && name === this.#name) {
      this.#chains.replaceChildren(fromHtml(new TextDecoder().decode(chains.file) as Html));
      await this.#mix();
    }
  }

  async #mix(): Promise<void> {
    const [linter, name, mix] = [this.#linter, this.#name, ++this.#mixes];
    if (!linter || name === null) {
      return;
    }
    const platform = field(this.#form, "platform").value as Platform;
    const wish = { name, platform, seed: this.#seed, seconds: Number(field(this.#form, "seconds").value) || null };
    const listen = (isStock: boolean) => linter.ask("listen", { ...wish, isStock });
    const mixed = await this.notices.during("Mixing", linter, () => Promise.all([listen(false), listen(true)]));
    if (!mixed || mix !== this.#mixes || name !== this.#name) {
      return;
    }
    const [own, stock] = mixed;
    const stoppedAt = own.value?.account.stopped_at ?? null;
    this.#stopField.hidden = stoppedAt === null;
    field(this.#form, "seconds").placeholder = `${stoppedAt}`;
    const isStock = stock.value !== null && soundAlike(own, stock);
    const versions = [this.#version(isStock ? "The stock sound" : "With the mod", own)];
    this.#showVersions(stock.value && !isStock ? [...versions, this.#version("The stock sound", stock)] : versions);
  }

  #showVersions(versions: HTMLElement[]): void {
    this.#versions.querySelectorAll("audio").forEach(release);
    this.#versions.replaceChildren(...versions);
    labelOptions(this.#versions);
  }

  #version(title: string, { value, file }: Answer<"listen">): HTMLElement {
    const version = element("div", { className: "version" }, element("h3", {}, title));
    if (!value) {
      version.append("This platform does not have the sound.");
      return version;
    } else if (value.isAudible) {
      const src = URL.createObjectURL(new Blob([file], { type: "audio/wav" }));
      const player = element("audio", { src, controls: true, ariaLabel: title });
      player.onplay = () => {
        stopPanel();
        this.#pause(player);
      };
      const parts = value.account.played.slice(0, MOST_LINES).map(({ sound, start, times }) => {
        const jump = element("button", { title: "Play from just before this" }, minutesAndSeconds(start));
        jump.onclick = () => {
          player.currentTime = Math.max(0, start - SECONDS_BEFORE_JOIN);
          // It is refused only if it is paused again before it starts.
          player.play().catch(() => {});
        };
        return element("li", {}, jump, element("code", {}, sound), times > 1 ? `, ${count(times, "time")}` : "");
      });
      version.append(player, element("ul", {}, ...parts));
    } else if (!value.needsGame) {
      version.append("Nothing can be heard.");
    }
    if (value.needsGame) {
      const button = element("button", { onclick: this.chooseGame }, "Choose Oni's folder");
      const why = "The browser remembers the game's names, but none of its audio.";
      version.append(element("p", { className: "hint" }, why), element("div", { className: "buttons" }, button));
    } else {
      const remarks = value.remarks.slice(0, MOST_LINES).map((remark) => element("li", {}, fromHtml(remark)));
      version.append(element("ul", { className: "remarks" }, ...remarks));
    }
    return version;
  }

  #pause(except?: HTMLAudioElement): void {
    this.#versions.querySelectorAll("audio").forEach((player) => player === except || player.pause());
  }

  async #downloadSheet(): Promise<void> {
    const linter = this.#linter;
    const sheet = linter && (await this.notices.during("Listing the lines", linter, () => linter.ask("sheet", {})));
    if (sheet?.value === 0) {
      this.notices.show(new Problem("No spoken line was found.", "The lines come from the scripts of your game and your mod."));
    } else if (sheet) {
      download("dialogue.csv", new Blob([sheet.file], { type: "text/csv" }));
    }
  }
}
