// Runs the module, off the page's thread.

import { Linter, initSync } from "bindings";
import { panic, post, serve } from "./host.ts";
import type { ToWorker } from "./protocol.ts";

let linter: Linter;

function handle(message: ToWorker): void {
  if ("request" in message) {
    const answer = linter.ask(message.request);
    const json = answer.json();
    const file = answer.intoFile() as Uint8Array<ArrayBuffer>;
    post({ kind: "answer", json, file }, [file.buffer]);
  } else {
    const { module, input } = message;
    initSync({ module });
    serve(input.files.map((file) => file.content));
    const files = input.files.map(({ path, content }) => [path, content.size]);
    linter = new Linter(JSON.stringify({ ...input, files }));
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    handle(data);
  } catch (error) {
    // When Rust gets no more memory, it traps without a panic.
    const lacksMemory = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    post({ kind: "crash", bug: panic ?? (lacksMemory ? null : `${error}`) });
  }
};
