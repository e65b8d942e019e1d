// @ts-check
// Mods to make reports of. Their XML is that of the samples, with other names.

import { readFileSync } from "node:fs";

/** @typedef {Record<string, string | Buffer>} Mod Files by their paths. */

export const RATE = 22050;
export const HOSTILE_NAME = `</script><img src=x onerror=alert(1)>"'&amp;\u202Egpj`;

/** @param {string} path */
const sample = (path) => readFileSync(new URL(`../../corpus/samples/${path}`, import.meta.url));
const AMBIENT = sample("listening/clean-loop/mod/OSBDhum.amb.xml").toString();
const GROUP = sample("listening/clean-loop/mod/OSBDhum.grp.xml").toString();
const IMPULSE = sample("mod/sources/OSBDstomp.imp.xml").toString();

/** @param {string} text */
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** @param {string} group */
const ambient = (group) => AMBIENT.replace(">hum<", `>${escaped(group)}<`);

/** @param {string} group */
const impulse = (group) => IMPULSE.replace("foot_step", escaped(group));

/** @param {string[]} sounds */
function group(sounds) {
  return GROUP.replace(/ *<Permutation>[^]*<\/Permutation>\n/, (permutation) =>
    sounds.map((sound) => permutation.replace("hum.aif", escaped(sound))).join(""),
  );
}

/**
 * 16-bit mono PCM.
 * @param {number} seconds
 * @param {(time: number) => number} signal Full scale is 1.
 */
function wav(seconds, signal, rate = RATE) {
  const frames = Math.round(seconds * rate);
  const file = Buffer.alloc(44 + 2 * frames);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  [16, 0x10001, rate, 2 * rate, 0x100002].forEach((word, n) => file.writeUInt32LE(word, 16 + 4 * n));
  file.write("data", 36);
  file.writeUInt32LE(2 * frames, 40);
  for (let frame = 0; frame < frames; frame++) {
    const clipped = Math.max(-1, Math.min(1, signal(frame / rate)));
    file.writeInt16LE(Math.round(clipped * 32767), 44 + 2 * frame);
  }
  return file;
}

/**
 * @param {number} hertz
 * @param {number} time
 */
const sine = (hertz, time) => Math.sin(2 * Math.PI * hertz * time);

/**
 * It repeats after each second.
 * @param {number} time
 */
export const drone = (time) =>
  (0.55 + 0.18 * sine(2, time) + 0.08 * sine(7, time)) * (0.8 * sine(220, time) + 0.2 * sine(663, time));

/** @param {number} loudness */
const knock = (loudness) => wav(0.5, (time) => loudness * Math.exp(-9 * time) * sine(900, time));

/** @returns {Mod} */
export function clean() {
  return {
    "OSBDengine.amb.xml": ambient("engine"),
    "OSBDengine.grp.xml": group(["engine.aif"]),
    "SNDDengine.aif.wav": wav(2, drone),
    "OSBDhatch.imp.xml": impulse("hatch"),
    "OSBDhatch.grp.xml": group(["hatch1.aif", "hatch2.aif"]),
    "SNDDhatch1.aif.wav": knock(0.9),
    "SNDDhatch2.aif.wav": knock(0.6),
    "IGMD/global/harbour.bsl":
      "func void harbour(void) {\n  sound_ambient_start engine 1.0\n  sound_impulse_play hatch\n}\n",
  };
}

/**
 * A misspelt name, and a loop that ends in silence.
 * @returns {Mod}
 */
export function broken() {
  return {
    ...clean(),
    "OSBDhatch.grp.xml": group(["hatch1.aif", "Hatch2.aif"]),
    "SNDDengine.aif.wav": wav(2.09, (time) => (time < 2 ? drone(time) : 0)),
  };
}

/**
 * Only the engine has audio for the Mac, and its Windows loop is cut in mid-cycle.
 * @returns {Mod}
 */
export function twoPlatforms() {
  return {
    ...clean(),
    "SNDDengine.aif.wav": wav(2 + 1 / 880, drone),
    "SNDDengine.aif.aif": sample("listening/clean-loop/mod/SNDDhum.aif.aif"),
    "SNDDhatch1.aif.wav": knock(3),
    "SNDDhatch2.aif.wav": sample("listening/damaged-block/mod/SNDDhum.aif.wav"),
  };
}

/**
 * 25 missing sounds in each group, which makes 10,000.
 * @returns {Mod}
 */
export function large(groups = 400) {
  const mod = clean();
  for (let number = 0; number < groups; number++) {
    const sounds = Array.from({ length: 25 }, (_, take) => `crowd${number}_take${take}.aif`);
    mod[`OSBDcrowd${number}.grp.xml`] = group(sounds);
    mod[`OSBDcrowd${number}.imp.xml`] = impulse(`crowd${number}`);
  }
  return mod;
}

/**
 * Markup in the names of files, resources and links. OniSplit takes `%2F` for a slash.
 * @returns {Mod}
 */
export function hostile() {
  const stem = HOSTILE_NAME.replace("/", "%2F");
  return {
    [`SNDD${stem}.wav`]: knock(0.9),
    [`OSBD${stem}.grp.xml`]: group(["<img src=x onerror=alert(1)>", '"><b>--></pre>']),
  };
}

/**
 * An in sound of 11 seconds, a loop and an out sound.
 * @returns {Mod}
 */
export function music() {
  const parts = Object.entries({ theme_in: 11, theme: 2, theme_out: 1 }).flatMap(([name, seconds]) => [
    [`OSBD${name}.grp.xml`, group([`${name}.aif`])],
    [`SNDD${name}.aif.wav`, wav(seconds, drone)],
  ]);
  const theme = ambient("theme").replace("<InSound>", "$&theme_in").replace("<OutSound>", "$&theme_out");
  return { ...Object.fromEntries(parts), "OSBDtheme.amb.xml": theme };
}

/**
 * The engine's group is also an impulse's, and has a pitch that nothing makes up for.
 * @returns {Mod}
 */
export function shared() {
  return {
    ...clean(),
    "OSBDbackfire.imp.xml": impulse("engine"),
    "OSBDengine.grp.xml": group(["engine.aif"]).replace("<Pitch>1<", "<Pitch>1.5<"),
    "SNDDengine.aif.wav": wav(2, drone, 2 * RATE),
  };
}

/**
 * Two MP3s, named after stock lines.
 * @returns {Mod}
 */
export function dub() {
  return { "guard_hello.mp3": sample("../recording/seed-mp3"), "Guard_Bye.mp3": sample("../recording/seed-mp3") };
}

/**
 * Takes at 48 kHz, which have to be built.
 * @param {number} count
 * @param {number} seconds
 * @returns {Mod}
 */
export function recordings(count, seconds) {
  const take = wav(seconds, drone, 48_000);
  const takes = Array.from({ length: count }, (_, number) => [`take${number}.wav`, take]);
  return { ...Object.fromEntries(takes), "osbd-lint.toml": "version = 2\n[build]\n" };
}

/** @param {number} seconds */
export const silence = (seconds) => wav(seconds, () => 0);
