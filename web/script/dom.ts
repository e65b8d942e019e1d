// Holds small helpers for the document.

import type { Html } from "./protocol.ts";

/** Finds an element of `page.html`. Call it at the start, as hidden tabs then leave the document. */
export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) {
    throw new Error(`the page has no #${id}`);
  }
  return found as T;
}

/** Makes an element. Strings among its children stay text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function fromHtml(html: Html): DocumentFragment {
  return element("template", { innerHTML: html }).content;
}

export function field(form: HTMLFormElement, name: string): HTMLInputElement {
  return form.elements.namedItem(name) as HTMLInputElement;
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Lets go of the file that a link or a player held before. */
export function release(holder: HTMLAnchorElement | HTMLAudioElement): void {
  URL.revokeObjectURL("href" in holder ? holder.href : holder.src);
}

export function download(name: string, file: Blob): void {
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  // Nothing says when the browser has taken the file.
  setTimeout(() => release(link), 60_000);
}
