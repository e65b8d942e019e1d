// Makes a small mod with three faults: a name in the wrong case, a misspelt name, and a gap in a
// loop. Its text files are in `sample/`, and its audio is made here.

import type { Selection } from "./choosing.ts";

const FOLDER = "Harbour sample";
const RATE = 22050;

/** Returns a mono WAV of 16 bits. Full scale is 1. */
function wav(seconds: number, signal: (time: number) => number): Blob {
  const samples = Int16Array.from({ length: Math.round(seconds * RATE) }, (_, frame) => 32767 * signal(frame / RATE));
  const format = Uint32Array.of(16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002);
  const size = (bytes: number) => Uint32Array.of(bytes);
  return new Blob(["RIFF", size(36 + samples.byteLength), "WAVEfmt ", format, "data", size(samples.byteLength), samples]);
}

const sine = (hertz: number, time: number) => Math.sin(2 * Math.PI * hertz * time);
const engine = (time: number) => (0.3 + 0.1 * sine(8, time)) * (0.7 * sine(110, time) + 0.3 * sine(331, time));
const struck = (hertz: number, decay: number) => (time: number) =>
  Math.exp(-decay * time) * (0.4 * sine(hertz, time) + 0.2 * sine(2.76 * hertz, time));

export async function sample(): Promise<Selection> {
  const recordings = {
    engine_start: wav(2, (time) => (time / 2) * engine(time ** 2 / 4)),
    engine: wav(2.09, (time) => (time < 2 ? engine(time) : 0)),
    engine_stop: wav(2, (time) => (1 - time / 2) * engine(time - time ** 2 / 4)),
    hatch1: wav(0.5, struck(240, 12)),
    hatch2: wav(0.5, struck(205, 12)),
    ship_bell: wav(2, struck(660, 3)),
  };
  const files = [
    ...Object.entries(SAMPLE_TEXTS).map(([path, text]) => ({ path, content: new Blob([text]) })),
    ...Object.entries(recordings).map(([name, content]) => ({ path: `SNDD${name}.aif.wav`, content })),
  ];
  return { roots: [FOLDER], files: files.map((file) => ({ ...file, path: `${FOLDER}/${file.path}` })), reread: sample };
}
