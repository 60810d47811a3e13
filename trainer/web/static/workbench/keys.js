// The therapist's keys. They work whether or not the panel is on screen.
import { api, report } from "../app/shell/api.js";
import { useKeys } from "../app/shell/keys.js";
import { useEffect, useState } from "../app/shell/preact.js";
import { control } from "../app/table/sitting.js";
import { w } from "./service.js";

export const KEYS = ["right", "wrong", "void", "cue"];
const ECHO_MS = 2000;

export const togglePause = (status) => control(status === "paused" ? "go_on" : "pause");

/** [press, echo]. The echo says that a key was taken, but not which: the client may be looking. */
export function useTherapistKeys(status, active = true) {
  const [echo, setEcho] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setEcho(null), ECHO_MS);
    return () => clearTimeout(timer);
  }, [echo]);
  const press = (key, previous = false) =>
    api("POST", "drill/keys", { key, previous }).then((taken) => setEcho({ text: w(taken ? "keys.taken" : "keys.refused") }), report);
  const scoring = KEYS.flatMap((key, index) => [
    [`Digit${index + 1}`, () => press(key)],
    [`Numpad${index + 1}`, () => press(key)],
    [`Shift+Digit${index + 1}`, () => press(key, true)],
  ]);
  const others = { KeyM: () => press("scoring"), KeyR: () => control("replay"), KeyP: () => togglePause(status) };
  useKeys(active && status !== "over" ? { ...Object.fromEntries(scoring), ...others } : {});
  return [press, echo?.text ?? ""];
}
