// Streams the microphone to the server, only while a screen that listens is open.
import { useEffect } from "./preact.js";
import { send, sendFrame } from "./socket.js";
import { audioContext } from "./speaker.js";
import { state, update, useStore } from "./store.js";

// The narrator is never listened over, and a browser's own filters eat quiet consonants.
const RAW_SOUND = { audio: { channelCount: 1, echoCancellation: false, noiseSuppression: false } };
const QUIETEST_DB = -54;
// A quiet room must not have the meter redrawn all the time.
const LEVEL_STEP = 0.08;
// Longer than any pause that ends an answer, so that no verdict waits for a held frame.
const QUIET_FRAMES = 30;
const FRAMES_AT_A_TIME = 4;
const OVER_THE_FLOOR = 2;
const FAINTEST = 1e-4;
const FLOOR_RISE = 1.01;
let worklet;
let release = () => {};
let attempt = 0;

/** @param {import("./messages").MicrophoneState["state"]} microphone */
function announce(microphone) {
  update({ microphone, level: 0 });
  send({ type: "microphone", state: microphone, rate: Math.round(audioContext().sampleRate) });
}

function closeMicrophone() {
  attempt++;
  release();
  release = () => {};
}

export async function openMicrophone() {
  closeMicrophone();
  const mine = attempt;
  try {
    worklet ??= audioContext().audioWorklet.addModule("app/shell/capture.js");
    await worklet;
    const stream = await navigator.mediaDevices.getUserMedia(RAW_SOUND);
    if (mine === attempt) capture(stream);
    else for (const track of stream.getTracks()) track.stop();
  } catch (error) {
    if (mine === attempt) announce(error.name === "NotAllowedError" ? "refused" : "missing");
  }
}

/** While a table has listened to nothing for a while, frames go a few at a time. Any sound sends them at once. */
function frameSender() {
  let held = [];
  let quiet = 0;
  let floor = 1;
  let scene = null;
  return (frame, peak) => {
    floor = Math.min(peak, Math.max(floor, FAINTEST) * FLOOR_RISE);
    const still = scene === state.scene && scene?.status === "listening" && peak <= OVER_THE_FLOOR * floor;
    [scene, quiet] = [state.scene, still ? quiet + 1 : 0];
    held.push(frame);
    if (quiet > QUIET_FRAMES && held.length < FRAMES_AT_A_TIME) return;
    const joined = new Int16Array(held.length * frame.length);
    for (const [at, each] of held.entries()) joined.set(each, at * frame.length);
    sendFrame(joined);
    held = [];
  };
}

function capture(stream) {
  const [track] = stream.getAudioTracks();
  const source = audioContext().createMediaStreamSource(stream);
  const node = new AudioWorkletNode(audioContext(), "capture");
  const pass = frameSender();
  node.port.onmessage = ({ data }) => {
    pass(data.frame, data.peak);
    const level = Math.max(0, 1 - (20 * Math.log10(data.peak)) / QUIETEST_DB);
    if (Math.abs(level - state.level) >= LEVEL_STEP) update({ level });
  };
  // It outputs silence, but some browsers run only what leads to the speaker.
  source.connect(node).connect(audioContext().destination);
  track.onended = track.onmute = () => announce("lost");
  track.onunmute = () => announce("on");
  release = () => {
    node.port.onmessage = track.onended = track.onmute = track.onunmute = null;
    track.stop();
    source.disconnect();
    node.disconnect();
  };
  audioContext().resume();
  announce("on");
}

export const microphoneFailed = (microphone) => microphone !== "on" && microphone !== "off";

/** Keeps it open while `wanted`, and tries again by itself when one is plugged in or allowed. */
export function useMicrophone(wanted) {
  const active = useStore("connected") && wanted;
  useEffect(() => {
    if (!active) return;
    const retry = () => microphoneFailed(state.microphone) && openMicrophone();
    const permission = navigator.permissions?.query({ name: "microphone" }).catch(() => null);
    permission?.then((status) => status?.addEventListener("change", retry));
    navigator.mediaDevices?.addEventListener("devicechange", retry);
    openMicrophone();
    return () => {
      permission?.then((status) => status?.removeEventListener("change", retry));
      navigator.mediaDevices?.removeEventListener("devicechange", retry);
      closeMicrophone();
      announce("off");
    };
  }, [active]);
}
