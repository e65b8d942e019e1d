// Starts a worker, and passes the page's requests to it.

import { byId, element, fromHtml } from "./dom.ts";
import type { FromWorker, Html, Input, Jobs, ToWorker } from "./protocol.ts";

/** Something that went wrong, in words for the user. */
export class Problem extends Error {
  constructor(
    readonly what: Node | string,
    readonly help: Node | string,
  ) {
    super();
  }
}

export class Cancelled extends Error {}

export interface Answer<Job extends keyof Jobs> {
  value: Jobs[Job][1];
  file: Uint8Array<ArrayBuffer>;
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(byId("module").textContent);
  const packed = new Uint8Array(text.length);
  for (let position = 0; position < text.length; position++) {
    packed[position] = text.charCodeAt(position);
  }
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiled = compile().catch(() => null);
const workerAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

function crashProblem(bug: string | null): Problem {
  if (bug === null) {
    const help = "Close other tabs, or take a part of the mod at a time. The osbd-lint command needs less.";
    return new Problem("The browser has too little memory for this.", help);
  }
  const help = element("span", {}, "This is a bug. Please report it, with the mod: ", element("code", {}, bug));
  return new Problem("osbd-lint failed on these files.", help);
}

/** Answers requests about one input. After it is stopped, the next request starts it afresh. */
export class Linter {
  onProgress: (done: number, total: number) => void = () => {};
  #worker: Worker | null = null;
  #stops = 0;
  #waiting: { resolve: (answer: Answer<never>) => void; reject: (error: Error) => void }[] = [];

  constructor(readonly input: Input) {}

  async ask<Job extends keyof Jobs>(job: Job, fields: Jobs[Job][0]): Promise<Answer<Job>> {
    const stops = this.#stops;
    const module = await compiled;
    if (!module) {
      throw new Problem("This browser cannot run osbd-lint.", "Use an up-to-date Chrome, Edge or Firefox.");
    } else if (stops !== this.#stops) {
      throw new Cancelled();
    }
    this.#worker ??= this.#start(module);
    this.#worker.postMessage({ request: JSON.stringify({ job, ...fields }) } satisfies ToWorker);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Ends the work at once, and gives its memory back. */
  stop(reason: Error = new Cancelled()): void {
    this.#stops++;
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = null;
    }
    this.#waiting.splice(0).forEach(({ reject }) => reject(reason));
  }

  #start(module: WebAssembly.Module): Worker {
    const worker = new Worker(workerAddress);
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.#receive(data);
    worker.onerror = (event) => this.stop(crashProblem(event.message ?? null));
    worker.postMessage({ module, input: this.input } satisfies ToWorker);
    return worker;
  }

  #receive(message: FromWorker): void {
    if (message.kind === "progress") {
      this.onProgress(message.done, message.total);
    } else if (message.kind === "crash") {
      this.stop(crashProblem(message.bug));
    } else {
      const { value, failure }: { value: never; failure?: { message: Html; help: Html | null } } =
        JSON.parse(message.json);
      const asker = this.#waiting.shift();
      if (failure) {
        asker?.reject(new Problem(fromHtml(failure.message), failure.help ? fromHtml(failure.help) : ""));
      } else {
        asker?.resolve({ value, file: message.file });
      }
    }
  }
}
