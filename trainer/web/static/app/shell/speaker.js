// Plays what the server renders. The browser's own voices are never used: some go online.
import { update } from "./store.js";

const HEADER_BYTES = 8;
const WAKING_MS = 400;
// The browser's own buffer is a tenth of this, and keeps a waiting table's processor awake.
const BUFFER_S = 0.1;
let context;
let playing;

export function audioContext() {
  if (!context) {
    context = new AudioContext({ latencyHint: BUFFER_S });
    context.onstatechange = () => update({ soundBlocked: context.state !== "running" });
    for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => context.resume(), true);
  }
  return context;
}

/** After a reload a browser may want a click before it makes a sound: `soundBlocked` then says so. */
export async function wakeSound() {
  await Promise.race([audioContext().resume(), new Promise((resolve) => setTimeout(resolve, WAKING_MS))]);
  update({ soundBlocked: context.state !== "running" });
}

export function hush() {
  playing?.stop();
  playing = null;
}

/** Takes the server's sound format. Resolves to its number once heard, or to null if it was hushed. */
export function playSound(data) {
  hush();
  const header = new DataView(data);
  const number = header.getUint32(0, true);
  const samples = new Int16Array(data, HEADER_BYTES);
  if (samples.length === 0) return Promise.resolve(number);
  const source = audioContext().createBufferSource();
  const buffer = context.createBuffer(1, samples.length, header.getUint32(4, true));
  buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
  source.buffer = buffer;
  source.connect(context.destination);
  source.start();
  playing = source;
  return new Promise((resolve) => {
    source.onended = () => {
      // The end is reported before it has left the speaker, by much with a wireless one.
      const latencyMs = 1000 * (context.outputLatency ?? 0);
      setTimeout(() => resolve(playing === source ? number : null), latencyMs);
    };
  });
}
