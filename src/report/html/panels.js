// @ts-check
// Plays one recording at a time. Web Audio loops without a gap, which an audio element does not.

/** Every browser has contexts at these rates. */
const LOWEST_RATE = 8000;
const HIGHEST_RATE = 96000;
const SECONDS_BEFORE_SEAM = 1;

/** @type {{ button: Element, stop: () => void } | null} */
let playing = null;

/**
 * The page holds 16-bit little-endian samples, frame by frame, in base 64.
 * @param {HTMLElement} panel
 * @param {number} channels The game may take the samples for more or fewer than they have.
 * @param {AudioContext} context
 */
function bufferOf(panel, channels, context) {
  const base64 = document.getElementById(panel.dataset.samples ?? "")?.textContent ?? "";
  const bytes = atob(base64);
  const frames = Math.max(1, Math.floor(bytes.length / 2 / channels));
  const buffer = context.createBuffer(channels, frames, context.sampleRate);
  for (let channel = 0; channel < channels; channel++) {
    const samples = buffer.getChannelData(channel);
    for (let frame = 0; frame < samples.length; frame++) {
      const offset = 2 * (frame * channels + channel);
      const signed = (bytes.charCodeAt(offset + 1) << 24) >> 16;
      samples[frame] = (signed | bytes.charCodeAt(offset)) / 32768;
    }
  }
  return buffer;
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} button It stays pressed while the sound plays.
 * @param {number} startShare Where to start, from 0 to 1, unless the button is the seam's.
 */
function play(panel, button, startShare) {
  playing?.stop();
  const rate = Number(button.dataset.rate ?? panel.dataset.rate);
  const channels = Number(button.dataset.channels ?? panel.dataset.channels);
  // At the sound's own rate nothing is resampled before the loop is joined.
  const sampleRate = Math.min(Math.max(Math.round(rate), LOWEST_RATE), HIGHEST_RATE);
  const context = new AudioContext({ sampleRate });
  const buffer = bufferOf(panel, channels, context);
  const loop = "loops" in panel.dataset;
  const speed = rate / sampleRate;
  const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: speed });
  const start =
    button.dataset.play === "seam"
      ? Math.max(buffer.duration - SECONDS_BEFORE_SEAM, buffer.duration / 2)
      : startShare * buffer.duration;

  const cursor = panel.querySelector(".cursor");
  let frameRequest = 0;
  const moveCursor = () => {
    // A hidden panel has no stop button.
    if (!panel.checkVisibility()) {
      stop();
      return;
    }
    const share = ((start + context.currentTime * speed) / buffer.duration) % 1;
    cursor?.setAttribute("x1", `${100 * share}%`);
    cursor?.setAttribute("x2", `${100 * share}%`);
    frameRequest = requestAnimationFrame(moveCursor);
  };
  const stop = () => {
    playing = null;
    source.onended = null;
    cancelAnimationFrame(frameRequest);
    button.ariaPressed = "false";
    panel.classList.remove("playing");
    // Closing at once would cut off what is still on its way to the speakers.
    source.stop();
    setTimeout(() => context.close(), 1000);
  };
  playing = { button, stop };
  button.ariaPressed = "true";
  panel.classList.add("playing");
  source.onended = stop;
  source.connect(context.destination);
  source.start(0, start);
  moveCursor();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  const panel = target.closest(".panel[data-samples]");
  if (!(panel instanceof HTMLElement)) {
    return;
  }
  const button = target.closest("button");
  const wave = target.closest(".controls .wave");
  if (button && button === playing?.button) {
    playing.stop();
  } else if (button) {
    play(panel, button, 0);
  } else if (wave) {
    const sound = /** @type {SVGSVGElement} */ (wave.querySelector(".sound"));
    const share = (event.clientX - wave.getBoundingClientRect().left) / sound.width.baseVal.value;
    const playButton = /** @type {HTMLElement} */ (panel.querySelector(".play"));
    play(panel, playButton, share >= 0 && share < 1 ? share : 0);
  }
}

export function stopPanel() {
  playing?.stop();
}

/** Makes every panel of the document play, those that are added later too. */
export function startPanels() {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", (event) => event.key === "Escape" && stopPanel());
}
