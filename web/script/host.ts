// Defines what the module calls, in the worker. `src/host.rs` declares these functions.

import type { FromWorker } from "./protocol.ts";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** Asking the browser for bytes takes as long as copying about this many. */
const LEAST_READ_BYTES = 64 << 10;
const MOST_READ_BYTES = 4 << 20;
/** A file of this size is mostly a recording, which is needed whole. */
const WHOLE_FILE_BYTES = 2 << 20;
const PROGRESS_INTERVAL_MS = 100;

const reader = new FileReaderSync();
let files: Blob[] = [];
/** The range that was last read. */
let last = { file: -1, start: 0, bytes: new Uint8Array() };
let lastProgressTime = 0;
export let panic: string | null = null;

export function serve(chosen: Blob[]): void {
  files = chosen;
}

export function post(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

/** Fills some of `buffer`, and returns how much. It reads further ahead while a file is read in order. */
export function read(file: number, offset: number, buffer: Uint8Array): number {
  const end = last.start + last.bytes.length;
  if (file !== last.file || offset < last.start || offset >= end) {
    const goesOn = file === last.file && offset >= end && offset < end + LEAST_READ_BYTES;
    const least = files[file].size <= WHOLE_FILE_BYTES ? WHOLE_FILE_BYTES : LEAST_READ_BYTES;
    const wanted = Math.max(buffer.length, least, goesOn ? 4 * last.bytes.length : 0);
    const range = files[file].slice(offset, offset + Math.min(wanted, MOST_READ_BYTES));
    last = { file, start: offset, bytes: new Uint8Array(reader.readAsArrayBuffer(range)) };
  }
  const bytes = last.bytes.subarray(offset - last.start, offset - last.start + buffer.length);
  buffer.set(bytes);
  return bytes.length;
}

export function showProgress(done: number, total: number): void {
  if (performance.now() - lastProgressTime > PROGRESS_INTERVAL_MS) {
    lastProgressTime = performance.now();
    post({ kind: "progress", done, total });
  }
}

export function notePanic(message: string): void {
  panic = message;
}
