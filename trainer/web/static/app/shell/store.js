// What the socket and the audio know, for any component to draw.
import { useLayoutEffect, useState } from "./preact.js";

export const state = {
  connected: null, // Not yet known.
  holder: null, // whether this window holds the table; null until the server says
  hearing: { stage: "loading" },
  microphone: "off", // or on, refused, missing, lost
  byHand: false, // while an answer is tapped or typed the microphone rests, so that its silence costs nothing
  level: 0,
  soundBlocked: false,
  settings: null,
  sitting: null,
  scene: null,
  panel: null,
  left: null, // { error } once the server has ended the sitting
  toast: "",
};

const listeners = new Set();

export function update(changes) {
  Object.assign(state, changes);
  listeners.forEach((listener) => listener());
}

export function useStore(name) {
  const [, setValue] = useState(state[name]);
  useLayoutEffect(() => {
    const listener = () => setValue(state[name]);
    listeners.add(listener);
    listener();
    return () => listeners.delete(listener);
  }, [name]);
  return state[name];
}
