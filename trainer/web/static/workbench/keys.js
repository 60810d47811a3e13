// The therapist's keys. They work whether or not the panel is on screen.
import { api, report } from "../app/shell/api.js";
import { useKeys } from "../app/shell/keys.js";
import { useEffect, useState } from "../app/shell/preact.js";
import { control, serial } from "../app/table/sitting.js";
import { w } from "./service.js";

export const KEYS = ["right", "wrong", "void", "cue"];
const ECHO_MS = 2000;

/** @param {import("../app/shell/messages").Scene} scene */
export const togglePause = (scene) => control(scene.paused ? "go_on" : "pause");

/** [press, echo], given the scene or the panel. The echo never says which key: the client may be looking. */
export function useTherapistKeys(scene) {
  const [echo, setEcho] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setEcho(null), ECHO_MS);
    return () => clearTimeout(timer);
  }, [echo]);
  const press = (key, previous = false) =>
    api("POST", "drill/keys", { key, previous, serial: serial() }).then(
      (taken) => setEcho({ text: w(taken ? "keys.taken" : "keys.refused") }),
      report,
    );
  const scoring = KEYS.flatMap((key, index) => [
    [`Digit${index + 1}`, () => press(key)],
    [`Numpad${index + 1}`, () => press(key)],
    [`Shift+Digit${index + 1}`, () => press(key, true)],
  ]);
  const others = {
    KeyM: () => press("scoring"),
    KeyR: () => (scene.controls.includes("replay") ? control("replay") : setEcho({ text: w("keys.refused") })),
    KeyP: () => togglePause(scene),
  };
  useKeys(scene && scene.status !== "over" ? { ...Object.fromEntries(scoring), ...others } : {});
  return [press, echo?.text ?? ""];
}
