// Holds the files that the user chose, and gets them from the browser's dialog.

import type { ChosenFile } from "./protocol.ts";

/** The browser's files are snapshots: it will not read one that has been edited since. */
export interface Selection {
  /** The folders and files that the user picked. Every path starts with one of them. */
  roots: string[];
  files: ChosenFile[];
  /** Takes new snapshots. A browser allows that only for what was dropped. */
  reread: (() => Promise<Selection>) | null;
}

/** A repository's history is large, and no part of the mod. */
export const isHistory = (path: string) => /(^|\/)\.git(\/|$)/.test(path);

export function fromDialog(input: HTMLInputElement): Selection {
  const files = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, content: file }));
  // Otherwise the same choice, made again, would count as no change.
  input.value = "";
  const roots = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  return { roots, files: files.filter(({ path }) => !isHistory(path)), reread: null };
}

export function haveSameFiles(one: Selection, other: Selection): boolean {
  const stamp = ({ files }: Selection) =>
    files.map(({ path, content }) => `${path} ${content.size} ${(content as File).lastModified}`).sort().join("\n");
  return stamp(one) === stamp(other);
}
