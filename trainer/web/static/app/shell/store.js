// What the socket and the audio know, for any component to draw.
import { useLayoutEffect, useState } from "./preact.js";

/** @import { Company, HearingState, Left, MicrophoneState, Scene } from "./messages" */

export const state = {
  connected: null, // Not yet known.
  holder: null, // whether this window holds the table; null until the server says
  hearing: /** @type {HearingState} */ ({ stage: "loading" }),
  microphone: /** @type {MicrophoneState["state"]} */ ("off"),
  byHand: false, // while an answer is tapped or typed the microphone rests, so that its silence costs nothing
  level: 0,
  soundBlocked: false,
  settings: null,
  sitting: /** @type {Company} */ (null),
  scene: /** @type {Scene} */ (null),
  panel: /** @type {Scene} */ (null),
  left: /** @type {Left} */ (null), // once the server has ended the sitting
  toast: "",
};

const listeners = new Set();

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** @type {<Name extends keyof typeof state>(name: Name) => (typeof state)[Name]} */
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
