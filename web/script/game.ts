// The box "Your game" chooses the game, remembers its index, and forgets it.

import { type Selection, fromDialog } from "./choosing.ts";
import { byId, element } from "./dom.ts";
import { Linter, Problem } from "./linter.ts";
import * as memory from "./memory.ts";
import { Notices } from "./notices.ts";
import type { ChosenFile } from "./protocol.ts";

/** What lies under a mod, as the linter takes it: a GameDataFolder, an index or a package. */
export interface Base {
  path: string;
  files: ChosenFile[];
}

const FOLDER = "/game/";
const INDEX_PATH = `${FOLDER}oni-index.json`;

export class GameBox {
  #box = byId("game");
  base: Base | null = null;
  /** The packages that the mod builds on, by their names. They are not remembered. */
  readonly packages = new Map<string, Base>();
  #packageList = byId("packages");
  #state = byId("game-state");
  #choose = byId("choose-game");
  #forget = byId("forget-game");
  #input = byId<HTMLInputElement>("game-input");
  #notices = new Notices(byId("game-notices"));
  #indexer: Linter | null = null;

  constructor(private readonly onChange: () => void) {
    this.#choose.onclick = () => this.openDialog();
    this.#input.onchange = () => this.choose(async () => fromDialog(this.#input));
    byId("add-package").onclick = () => this.openDialog();
    this.#forget.onclick = () => this.#forgetGame();
    this.#show(null, "");
  }

  openDialog(): void {
    // The button that asked for it may be gone once the game has changed.
    this.#choose.focus();
    this.#input.click();
  }

  async recall(): Promise<void> {
    // A browser that stores nothing has nothing to recall.
    const game = await memory.recall().catch(() => undefined);
    if (game && !this.base) {
      this.base = { path: INDEX_PATH, files: [{ path: INDEX_PATH, content: new Blob([game.index]) }] };
      const date = new Date(game.chosenAt).toLocaleDateString("en-GB", { dateStyle: "long" });
      this.#show(game.path, `Remembered from ${date}. To hear its own sounds, choose its folder again.`);
      this.onChange();
    }
  }

  async choose(read: () => Promise<Selection>): Promise<void> {
    const selection = await this.#notices.during("Listing the files", null, read);
    if (!selection) {
      return;
    }
    const { files, roots } = selection;
    const linter = new Linter({ files, roots, game: null, packages: [], standalone: false, platform: null, audio: false });
    const found = await this.#notices.during("Reading the game", linter, () => linter.ask("findBase", {}));
    if (found) {
      const { path, isGame } = found.value;
      const own = files.filter((file) => `${file.path}/`.startsWith(`${path}/`));
      const base = { path: FOLDER + path, files: own.map((file) => ({ ...file, path: FOLDER + file.path })) };
      if (isGame) {
        this.base = base;
        this.onChange();
        await this.#remember(linter, path);
      } else {
        this.packages.set(path, base);
        this.#changePackages();
      }
    }
    linter.stop();
  }

  #changePackages(): void {
    const items = [...this.packages.keys()].map((name) => {
      const remove = element("button", { className: "quiet", ariaLabel: `Leave out ${name}` }, "Leave out");
      remove.onclick = () => {
        this.packages.delete(name);
        this.#choose.focus();
        this.#changePackages();
      };
      return element("div", { className: "buttons" }, element("span", {}, "With ", element("b", {}, name)), remove);
    });
    this.#packageList.replaceChildren(...items);
    this.onChange();
  }

  /** The game can be used meanwhile, as this has a worker of its own. */
  async #remember(linter: Linter, path: string): Promise<void> {
    this.#indexer?.stop();
    this.#indexer = linter;
    this.#show(path, "Ready to use.");
    const cannotStore = () => {
      throw new Problem("This browser would not store the game's index.", "The game works for this visit.");
    };
    const stored = await this.#notices.during("Noting it for next time", linter, async () => {
      await memory.forget().catch(cannotStore);
      const { file } = await linter.ask("index", { path });
      return memory.remember({ path, chosenAt: Date.now(), index: file }).catch(cannotStore);
    });
    if (this.#indexer === linter) {
      this.#show(path, stored ? "This browser will remember it." : "It is used for this visit only.");
    }
  }

  async #forgetGame(): Promise<void> {
    this.#indexer?.stop();
    this.#indexer = null;
    this.base = null;
    await this.#notices.during("Forgetting the game", null, memory.forget);
    this.#show(null, "");
    this.#choose.focus();
    this.onChange();
  }

  #show(path: string | null, remark: string): void {
    const wanted = "Drop Oni's folder here, once. Your mod is then checked against the game's own sounds.";
    const chosen = [element("b", {}, path ?? ""), element("span", { className: "hint" }, remark)];
    this.#state.replaceChildren(...(path === null ? [wanted] : chosen));
    this.#box.classList.toggle("filled", path !== null);
    this.#choose.classList.toggle("primary", path === null);
    this.#forget.hidden = path === null;
  }
}
