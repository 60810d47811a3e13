// The therapist's keys. They work whether or not the panel is on screen.
import { api, report } from "../app/shell/api.js";
import { useKeys } from "../app/shell/keys.js";
import { useEffect, useState } from "../app/shell/preact.js";
import { control } from "../app/table/sitting.js";
import { w } from "./service.js";

export const KEYS = ["right", "wrong", "void", "cue"];
const ECHO_MS = 2000;

export const togglePause = (status) => control(status === "paused" ? "go_on" : "pause");

/** An open trial is paused first: words held in mind through a replay would no longer be a fair test. */
export function replay({ status, view }) {
  if (view.turn !== null && status !== "paused") control("pause");
  control("replay");
}

/** [press, echo], given the scene or the panel. The echo never says which key: the client may be looking. */
export function useTherapistKeys(scene) {
  const [echo, setEcho] = useState(null);
  useEffect(() => {
    const timer = setTimeout(() => setEcho(null), ECHO_MS);
    return () => clearTimeout(timer);
  }, [echo]);
  const press = (key, previous = false) =>
    api("POST", "drill/keys", { key, previous }).then(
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
    KeyR: () => (scene.controls.includes("replay") ? replay(scene) : setEcho({ text: w("keys.refused") })),
    KeyP: () => togglePause(scene.status),
  };
  useKeys(scene && scene.status !== "over" ? { ...Object.fromEntries(scoring), ...others } : {});
  return [press, echo?.text ?? ""];
}
