// A game's table: the bar, the seats, the stage, what can be done now, and the narrator.
import { Button } from "../parts/controls.js";
import { api, report, saveSettings, useApi } from "../shell/api.js";
import { useKeys } from "../shell/keys.js";
import { classes, html, useMemo, useRef } from "../shell/preact.js";
import { href } from "../shell/router.js";
import { useStore } from "../shell/store.js";
import { t } from "../shell/text.js";
import { Actions } from "./actions.js";
import { Answer, Tapped, useDraft } from "./answer.js";
import { Narration } from "./narration.js";
import { Ending } from "./ending.js";
import { Review } from "./review.js";
import { Seats } from "./seats.js";
import { control, openReview, Sitting } from "./sitting.js";
import { Stage } from "./stage.js";

/** @import { Company, Scene, SeatedPlayer } from "../shell/messages" */
/** @typedef {{ scene: Scene, players: SeatedPlayer[], box: any, [more: string]: any }} TableProps */

const TOOLS = [
  ["again", "again", "A"],
  ["help", "help", "H"],
  ["undo", "undo", "Z"],
  ["pause", "pause", "P"],
];

function HearingTool() {
  const { microphone } = useStore("settings");
  const hearing = useStore("hearing");
  const retry = () => api("POST", "hearing").catch(report);
  return html`
    ${microphone && hearing.stage === "failed" && html`<${Button} look="small" onClick=${retry}>${t("table.deaf")}<//>`}
    ${
      microphone &&
      (hearing.stage === "loading" || hearing.stage === "downloading") &&
      html`<span class="note">${t(`shell.hearing.${hearing.stage}`, hearing)}</span>`
    }
    <${Button}
      icon=${microphone ? "microphone" : "muted"}
      look="small"
      label=${t("table.microphone")}
      aria-pressed=${microphone}
      onClick=${() => saveSettings({ microphone: !microphone })}
    />
  `;
}

/** @param {{ title: string, scene: Scene }} props */
function Bar({ title, scene }) {
  const usable = (id) => scene.controls.includes(id) && (id === "undo" || scene.status !== "over");
  useKeys(
    Object.fromEntries(TOOLS.filter(([id]) => usable(id)).map(([id, , key]) => [`Key${key}`, () => control(id)])),
  );
  return html`<header class="bar">
    <${Button} icon="home" look="small" label=${t("table.leave")} href=${href()} />
    <h1>${title}</h1>
    ${scene.review && html`<${Button} icon="eye" look="small tool" label=${t("verdict.review")} onClick=${openReview}>${t("verdict.review")}<//>`}
    ${TOOLS.map(
      ([id, icon, key]) =>
        html`<${Button}
          icon=${icon}
          look="small tool"
          label=${t(`table.controls.${id}`)}
          aria-keyshortcuts=${key}
          disabled=${!usable(id)}
          onClick=${() => control(id)}
          >${t(`table.controls.${id}`)}<//
        >`,
    )}
    <${HearingTool} />
  </header>`;
}

// A button clicked with the mouse would otherwise keep the space bar for itself.
const dropFocus = (event) => event.detail > 0 && event.target.closest("button")?.blur();

/** @param {Scene} scene */
function captionOf({ caption, status, asking, buttons }, microphone) {
  // The pause's caption says what to say, which is no help when nothing can be heard.
  if (status === "paused" && microphone !== "on") return "";
  if (caption) return caption;
  if (status === "over") return t("table.over.thanks");
  const open = asking === "window" && buttons.some((button) => button.action === "wrong");
  return open ? t(microphone === "on" ? "table.may_shout" : "table.may_press") : "";
}

/**
 * `parts` may replace Seats, Stage and Ending.
 * @param {{ sitting: Company, scene: Scene, pause: any, box: any, parts?: any }} props
 */
export function GameTable({ sitting, scene, pause, box, parts = {} }) {
  const microphone = useStore("microphone");
  const settings = useStore("settings");
  const canHear = useStore("hearing").stage === "ready" && settings.microphone;
  const hears = canHear && microphone === "on";
  const { draft, begin, change, drop } = useDraft(scene);
  const answerable = scene.asking === "recite" || scene.asking === "name";
  const answering = answerable && (draft || !hears) && scene.private_to === null;
  // A verdict on a free choice shows the picture that its tile had.
  const tiles = useRef([]);
  if (scene.tiles.length) tiles.current = scene.tiles;
  const deck = useMemo(() => [...box.deck, ...tiles.current], [box.deck, tiles.current.length]);
  const table = { scene, players: sitting.players, box: { ...box, deck } };
  const canSkip = scene.asking ? scene.asking === "window" && !scene.buttons.length : scene.status === "speaking" && !scene.paused;
  useKeys(canSkip ? { ArrowRight: () => control("go_on") } : {});

  let centre = html`<${parts.Stage ?? Stage} ...${table} />`;
  if (scene.tapped.length) centre = html`<${Tapped} ...${table} />`;
  if (answering) centre = html`<${Answer} ...${table} draft=${draft} change=${change} />`;
  if (scene.status === "over") centre = html`<${parts.Ending ?? Ending} ...${table} sitting=${sitting} />`;
  return html`<main class=${`table ${scene.status}`} data-changes=${scene.changes} onClick=${dropFocus}>
    <${Bar} title=${box.title} scene=${scene} />
    <div class=${classes("felt", { "with-board": scene.view.extra.places, picking: answering })}>
      ${!answering && html`<${parts.Seats ?? Seats} ...${table} />`}
      <div class="centre">${centre}</div>
      <${Actions} ...${table} byVoice=${hears && !answering}>
        ${
          answerable &&
          canHear &&
          html`<${Button} icon=${draft ? "microphone" : "cards"} onClick=${draft ? drop : begin}>
          ${t(draft ? "table.answer.by_voice" : "table.answer.by_hand")}
        <//>`
        }
      <//>
    </div>
    <${Narration} scene=${{ ...scene, caption: captionOf(scene, microphone) }}>
      ${canSkip &&
      html`<${Button} icon="skip" look="small skip" label=${t("table.skip")} onClick=${() => control("go_on")} />`}
    <//>
    ${scene.reviewing && html`<${Review} ...${table} />`} ${pause}
  </main>`;
}

function Boxed({ sitting, ...props }) {
  const [box] = useApi(`games/${sitting.id}`);
  return html`<${GameTable} sitting=${sitting} box=${box ?? { title: t("table.laying"), deck: [] }} ...${props} />`;
}

export function Game({ route: [id] }) {
  const number = /^\d{1,9}$/.test(id) ? Number(id) : 0;
  return html`<${Sitting} key=${number} id=${number} table=${Boxed} back=${href()} />`;
}
