// Defines what the page and its worker send each other. `src/lib.rs` has the other side of the
// requests.

export type Platform = "windows" | "mac";

/** Text that the module has escaped, and that may be put into the document as it is. */
export type Html = string & { readonly isHtml: true };

export interface ChosenFile {
  path: string;
  content: Blob;
}

export interface Input {
  /** The mod's paths are relative, and the game's start with a slash. */
  files: ChosenFile[];
  roots: string[];
  game: string | null;
  packages: string[];
  standalone: boolean;
  platform: Platform | null;
  audio: boolean;
}

export interface BuildChoices {
  name: string;
  matchLoudness: boolean;
  mendLoops: boolean;
  pcm: boolean;
  denyWarnings: boolean;
  platform: Platform | null;
  creator: string;
  version: string;
  readme: string;
}

export interface ChangedFile {
  path: string;
  titles: Html[];
  lines: { number: number; before: string[]; after: string[] }[];
  newPath: string | null;
}

export interface Changes {
  files: ChangedFile[];
  findingsLeft: number;
}

export interface Resource {
  name: string;
  kind: string | null;
  in_base: boolean;
  seconds: number | null;
}

export interface Wish {
  name: string;
  platform: Platform;
  isStock: boolean;
  seed: number;
  seconds: number | null;
}

export interface Listening {
  isAudible: boolean;
  /** Some of its audio is known only from the game's index. */
  needsGame: boolean;
  remarks: Html[];
  account: { stopped_at: number | null; played: { sound: string; start: number; times: number }[] };
}

/** For each job, the fields of its request and the value of its answer. */
export interface Jobs {
  findBase: [{}, { path: string; isGame: boolean }];
  index: [{ path: string }, null];
  check: [{}, { fixes: number; isOfSources: boolean; defaults: BuildChoices }];
  changes: [{}, { safe: Changes; guesses: Changes }];
  mend: [{ withGuesses: boolean }, { isWhole: boolean }];
  build: [BuildChoices, boolean];
  package: [{}, string];
  report: [{}, null];
  names: [{}, { resources: Resource[] }];
  chains: [{ name: string }, null];
  listen: [Wish, Listening | null];
  sheet: [{}, number];
}

export type ToWorker = { module: WebAssembly.Module; input: Input } | { request: string };

/** The worker answers requests in the order in which it gets them. */
export type FromWorker =
  | { kind: "progress"; done: number; total: number }
  | { kind: "answer"; json: string; file: Uint8Array<ArrayBuffer> }
  | { kind: "crash"; bug: string | null };
