// Plays any stored sitting on the socket, game or drill, and deals with all that can interrupt it.
import { Art, Trunk } from "../parts/art.js";
import { Button, Dialog } from "../parts/controls.js";
import { saveSettings, toast } from "../shell/api.js";
import { microphoneFailed, openMicrophone, useMicrophone } from "../shell/microphone.js";
import { html, useEffect, useLayoutEffect, useState } from "../shell/preact.js";
import { send } from "../shell/socket.js";
import { hush, wakeSound } from "../shell/speaker.js";
import { state, update, useStore } from "../shell/store.js";
import { t } from "../shell/text.js";

/** @import { Draft, Overruled, Scene } from "../shell/messages" */

/** Every input names the scene on screen, so that the table can tell a late or doubled one. */
export const serial = () => Math.max(state.scene?.serial ?? 0, state.panel?.serial ?? 0);
/** @param {string} id */
export const control = (id) => send({ type: "press", id, serial: serial() });
/** @param {{ id: string }} button */
export const press = (button) => control(button.id);
/** @param {string} text */
export const sendTyped = (text) => send({ type: "typed", text, serial: serial() });
/** @param {Draft | null} draft */
export const sendDraft = (draft) =>
  send({ type: "draft", picks: draft?.picks ?? null, typed: draft?.typed ?? "", serial: serial() });
export const openReview = () => send({ type: "review", serial: serial() });
/** @type {(recital: number, decision: Overruled["decision"]) => void} */
export const overrule = (recital, decision) => send({ type: "overrule", recital, decision, serial: serial() });

/** Asks for the table and its audio whenever nobody holds them. True, false, or null while asking. */
export function useHolder() {
  const connected = useStore("connected");
  const holder = useStore("holder");
  useEffect(() => {
    if (connected) send({ type: "claim" });
  }, [connected, holder === null]);
  useEffect(
    () => () => {
      send({ type: "release" });
      update({ holder: null });
    },
    [],
  );
  return connected ? holder : null;
}

/** The therapist's view and buttons in the drill being played, in this window or another; else null. */
export function usePanel() {
  const connected = useStore("connected");
  useEffect(() => {
    send({ type: "panel", open: true });
    return () => send({ type: "panel", open: false });
  }, [connected]);
  return useStore("panel");
}

export function ElsewhereDialog({ back }) {
  return html`<${Dialog} title=${t("table.elsewhere.title")} look="pause">
    <p>${t("table.elsewhere.text")}</p>
    <div class="row">
      <${Button} look="primary" onClick=${() => send({ type: "claim", take: true })}>${t("table.elsewhere.take")}<//>
      <${Button} href=${back}>${t("shell.back")}<//>
    </div>
  <//>`;
}

/** @param {{ scene: Scene, back: string }} props */
function PauseDialog({ scene, back }) {
  const microphone = useStore("microphone");
  const failed = microphoneFailed(microphone);
  const goOn = async () => {
    if (state.settings.microphone && (failed || scene.notice)) await openMicrophone();
    control("go_on");
  };
  const withoutMicrophone = async () => {
    await saveSettings({ microphone: false });
    send({ type: "microphone", state: "off" });
    control("go_on");
  };
  return html`<${Dialog} title=${t("table.paused")} onClose=${goOn} look="pause">
    <${Art} name=${failed ? "lefterakis" : "vasoula"} />
    ${scene.notice ? html`<p role="alert">${scene.notice}</p>` : microphone === "on" && html`<p>${scene.caption}</p>`}
    <div class="row">
      <${Button} look="primary" icon="play" onClick=${goOn}>${t(failed ? "shell.retry" : "table.controls.go_on")}<//>
      ${
        scene.notice &&
        microphone !== "off" &&
        html`<${Button} icon="muted" onClick=${withoutMicrophone}>${t("table.without_microphone")}<//>`
      }
      <${Button} icon="home" href=${back}>${t("table.leave")}<//>
    </div>
  <//>`;
}

// Nobody touches a hands-free game, so the screen would go dark in the middle of it.
function useWakeLock(wanted) {
  useEffect(() => {
    if (!wanted) return;
    let lock = Promise.resolve(null);
    const request = () => {
      const renewed = (held) => (held?.released === false ? held : navigator.wakeLock?.request("screen").catch(() => null));
      lock = lock.then(renewed);
    };
    // Safari grants it only after a click or a key.
    const occasions = ["visibilitychange", "pointerup", "keyup"];
    request();
    for (const event of occasions) document.addEventListener(event, request);
    return () => {
      for (const event of occasions) document.removeEventListener(event, request);
      lock.then((held) => held?.release());
    };
  }, [wanted]);
}

function useSeat(id, kind, ready) {
  useEffect(() => {
    if (!ready) return;
    send({ type: "sit", sitting: id, kind });
    return () => {
      send({ type: "stand" });
      hush();
      update({ scene: null });
    };
  }, [id, kind, ready]);
  useLayoutEffect(() => () => update({ sitting: null, scene: null, left: null }), [id]);
}

/**
 * Draws `table` with { sitting, scene, pause } and the remaining props. `pause` is the dialog for a
 * paused scene, for the table to place. `back` is the address to go to once the sitting is left.
 */
export function Sitting({ id, kind = "game", table, back, ...props }) {
  const holder = useHolder();
  const connected = useStore("connected");
  const soundBlocked = useStore("soundBlocked");
  const sitting = useStore("sitting");
  const scene = useStore("scene");
  const left = useStore("left");
  const settings = useStore("settings");
  const [woken, setWoken] = useState(false);
  // A laptop with no speaker stays blocked whatever is clicked, and then plays by the captions.
  const [clicked, setClicked] = useState(false);
  const needsClick = woken && soundBlocked && !clicked;
  useEffect(() => void wakeSound().then(() => setWoken(true)), []);
  const byHand = useStore("byHand");
  useMicrophone(holder && settings.microphone && !byHand);
  useSeat(id, kind, Boolean(holder) && woken && !needsClick);
  useWakeLock(Boolean(scene) && !scene.paused && scene.status !== "over");
  const voiceFault = scene?.paused ? "" : scene?.notice;
  useEffect(() => void (voiceFault && toast(voiceFault)), [voiceFault]);
  useEffect(() => {
    if (!left) return;
    toast(left.error);
    location.replace(back);
  }, [left]);

  if (holder && scene && sitting?.id === id) {
    const pause = scene.paused && !scene.reviewing && html`<${PauseDialog} scene=${scene} back=${back} />`;
    return html`<${table} sitting=${sitting} scene=${scene} pause=${pause} ...${props} />`;
  }
  return html`<main class="table laying">
    <${Trunk} />
    <h1>${t(connected === false ? "shell.reconnecting" : "table.laying")}</h1>
    ${connected === false && html`<p>${t("table.saved")}</p>`}
    ${holder === false && html`<${ElsewhereDialog} back=${back} />`}
    ${
      holder &&
      needsClick &&
      html`<${Dialog} title=${t("table.welcome_back")} look="pause">
      <${Art} name="narrator" />
      <${Button} look="primary big" icon="play" onClick=${() => setClicked(true)}>${t("table.controls.go_on")}<//>
    <//>`
    }
  </main>`;
}
