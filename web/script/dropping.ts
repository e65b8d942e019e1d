// Gets files from a drop.
//
// A browser gives an entry for each dropped thing, which can be read again and again. Chromium cannot
// read entries from a page on disk. It has handles instead, but those leave out files whose names it
// distrusts, and refuse system folders. So there a folder is dropped into an input, which lists all.

import { type Selection, fromDialog, haveSameFiles, isHistory } from "./choosing.ts";
import { byId } from "./dom.ts";
import { Problem } from "./linter.ts";
import type { ChosenFile } from "./protocol.ts";

type Read = () => Promise<Selection>;
type Item = DataTransferItem & { getAsFileSystemHandle(): Promise<FileSystemHandle | null> };

const LACKS_ENTRIES = location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;

type Dropped = FileSystemEntry | FileSystemHandle | File;

/** Fails if the browser would hide a package's details, as it says by refusing their very name. */
async function list(folder: FileSystemDirectoryHandle): Promise<Dropped[]> {
  await folder.getFileHandle("Mod_Info.cfg").catch((error) => error instanceof TypeError && Promise.reject(error));
  return Array.fromAsync(folder.values());
}

/** Returns a file's content, or a folder's children. */
async function open(dropped: Dropped): Promise<File | Dropped[]> {
  if (dropped instanceof File) {
    return dropped;
  } else if ("kind" in dropped) {
    return dropped.kind === "file" ? (dropped as FileSystemFileHandle).getFile() : list(dropped as FileSystemDirectoryHandle);
  } else if (dropped.isFile) {
    return new Promise((resolve, reject) => (dropped as FileSystemFileEntry).file(resolve, reject));
  }
  const reader = (dropped as FileSystemDirectoryEntry).createReader();
  const children: Dropped[] = [];
  for (;;) {
    const batch = await new Promise<Dropped[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) {
      return children;
    }
    children.push(...batch);
  }
}

async function filesOf(items: Dropped[], folder: string): Promise<ChosenFile[]> {
  const files = items.map(async (item) => {
    const path = folder + item.name;
    const content = isHistory(path) ? [] : await open(item);
    return Array.isArray(content) ? filesOf(content, `${path}/`) : [{ path, content }];
  });
  return (await Promise.all(files)).flat();
}

/** It must be called while the drop's event is handled. */
function readerOf(items: Item[]): Read {
  const take = async (item: Item) => {
    const file = item.getAsFile();
    return (LACKS_ENTRIES ? await item.getAsFileSystemHandle() : item.webkitGetAsEntry()) ?? file;
  };
  const taken = Promise.all(items.map(take)).catch(() => null);
  const reread = async (): Promise<Selection> => {
    const dropped = (await taken)?.filter((item) => item !== null);
    const files = dropped && (await filesOf(dropped, "").catch(() => null));
    if (!files) {
      const help = "It may have been moved. Choose it with the button, or drop one folder that holds it all.";
      throw new Problem("The browser could not read what was dropped.", help);
    }
    return { roots: dropped.map((item) => item.name), files, reread };
  };
  return reread;
}

/** Waits for the input to list the folder that it got. `reread` is kept if it sees the same files. */
function readerOfInput(input: HTMLInputElement, reread: Read | null): Read {
  const listed = new Promise((resolve) => (input.onchange = input.oncancel = resolve));
  return async () => {
    await listed;
    const selection = fromDialog(input);
    const again = await reread?.().catch(() => null);
    return again && haveSameFiles(again, selection) ? { ...selection, reread } : selection;
  };
}

/** Makes the whole window take drops: those on the game's box for the game, and all others for the mod. */
export function takeDrops(chooseGame: (read: Read) => void, chooseMod: (read: Read) => void): void {
  const [gameBox, modBox] = [byId("game"), byId("mod")];
  const cover = byId<HTMLInputElement>("drop-cover");
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const boxAt = (event: DragEvent) => {
    const below = event.target === cover ? document.elementsFromPoint(event.clientX, event.clientY) : event.composedPath();
    return below.includes(gameBox) ? gameBox : modBox;
  };
  const light = (box: HTMLElement | null) => {
    [gameBox, modBox].forEach((each) => each.classList.toggle("targeted", each === box));
    cover.hidden = !(box && LACKS_ENTRIES);
  };
  const hover = (event: DragEvent) => {
    if (hasFiles(event)) {
      light(boxAt(event));
      // The input takes a single thing, and only if the page has not taken it already.
      if (event.target !== cover || event.dataTransfer?.items.length !== 1) {
        event.preventDefault();
      }
    }
  };
  addEventListener("dragenter", hover);
  addEventListener("dragover", hover);
  addEventListener("dragleave", (event) => event.relatedTarget || light(null));
  addEventListener("drop", (event) => {
    // The cover must still be there when the browser hands it the folder.
    setTimeout(light, 0, null);
    if (!event.dataTransfer || !hasFiles(event)) {
      return;
    }
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file") as Item[];
    const isGame = boxAt(event) === gameBox;
    const choose = isGame ? chooseGame : chooseMod;
    if (event.target === cover && items.length === 1 && items[0].webkitGetAsEntry()?.isDirectory) {
      choose(readerOfInput(cover, isGame ? null : readerOf(items)));
    } else {
      event.preventDefault();
      choose(readerOf(items));
    }
  });
}
