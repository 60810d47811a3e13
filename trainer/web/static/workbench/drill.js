// The client's screen during a drill. It draws the table's scene alone, which holds no answer.
import { Trunk } from "../app/parts/art.js";
import { Card, CardBack } from "../app/parts/cards.js";
import { Button, Title } from "../app/parts/controls.js";
import { HearingProgress } from "../app/parts/hearing.js";
import { Icon } from "../app/parts/icon.js";
import { saveSettings, toast } from "../app/shell/api.js";
import { useKeys } from "../app/shell/keys.js";
import { classes, html, useState } from "../app/shell/preact.js";
import { useStore } from "../app/shell/store.js";
import { t } from "../app/shell/text.js";
import { StatusLamp } from "../app/table/narration.js";
import { control, press as pressButton, Sitting, usePanel } from "../app/table/sitting.js";
import { isAwaited, PictureToName, PointingBoard } from "./drill-pictures.js";
import { useFirstFocus } from "./focus.js";
import { KEYS, togglePause, useTherapistKeys } from "./keys.js";
import { Panel, TypedAnswer } from "./panel.js";
import { drillNamed, to, w } from "./service.js";

/** @import { Scene } from "../app/shell/messages" */

const PRESENTED = ["word", "single-word", "sentence"];
const REPLY_KEYS = { yes: "N", no: "O" };
const NAMED = ["meet", "its-name"];
const SIGNS = { speaking: "speaker", listening: "microphone", thinking: "hourglass", waiting: "microphone" };

/** A measure's words are heard and not read, unless there is no sound to hear them by. */
const isOnlyHeard = ({ view: { extra }, event, notice }) =>
  PRESENTED.includes(event?.kind) && extra.measuring && extra.drill !== "check" && !notice;

/** @param {Scene} scene */
function captionOf(scene) {
  if (isOnlyHeard(scene)) return "";
  if (scene.asking === "window" && scene.view.extra.resting) return w("drill.resting");
  const prompt = scene.view.extra.board ? t("drills.pointing.touch") : w("drill.your_turn");
  return scene.caption || (isAwaited(scene) ? prompt : "");
}

/** The pictures stay away while the words are heard. */
const isPointing = ({ view, asking }) => Boolean(view.extra.board) && asking === "recite";

/** @param {{ scene: Scene }} props */
function Pieces({ scene }) {
  const { stacks, extra } = scene.view;
  const card = [...PRESENTED, ...NAMED].includes(scene.event?.kind) && !isOnlyHeard(scene) && scene.event.facts.card;
  const pile = scene.event?.facts.pile;
  if (isPointing(scene)) return html`<${PointingBoard} key=${JSON.stringify(extra.board)} scene=${scene} />`;
  if (extra.picture && !card) return html`<${PictureToName} key=${extra.picture} scene=${scene} />`;
  if (extra.drill === "updating" && stacks.length) {
    return stacks.map(
      (_, index) => html`
        <figure class=${classes("heap", { meant: pile === index + 1 })}>
          ${
            card && pile === index + 1
              ? html`
                  <${Card} face=${card} />
                `
              : html`
                  <${CardBack} />
                `
          }
          <figcaption>${w("drill.piles")[index]}</figcaption>
        </figure>
      `,
    );
  }
  const trunk = extra.drill === "trunk" && stacks.length > 0;
  if (card || trunk)
    return html`
      ${
        card &&
        html`
          <${Card} face=${card} />
        `
      }${
        trunk &&
        html`
          <${Trunk} open=${Boolean(card)} />
        `
      }
    `;
  const sign = extra.resting ? "hourglass" : SIGNS[scene.status];
  return html`
    <div class=${`sign ${scene.status}`}><${Icon} name=${sign} /></div>
  `;
}

/** @param {{ scene: Scene, [more: string]: any }} props */
function Interlude({ scene, attended, back, onReview }) {
  const over = scene.status === "over";
  const part = useFirstFocus(over ? "a.primary" : "button.primary");
  return html`
    <div class="interlude" ref=${part}>
      <h2>${over ? w("drill.over") : t("table.paused")}</h2>
      <div class="row">
        ${
          over
            ? html`
                ${
                  attended &&
                  html`
                    <${Button} look="big" icon="check" onClick=${onReview}>${w("drill.review")}<//>
                  `
                }
                <${Button} look="primary big" href=${back}>${w(attended ? "drill.to_results" : "drill.done")}<//>
              `
            : html`
                <${Button} look="primary big" icon="play" onClick=${() => control("go_on")}>
                  ${t("table.controls.go_on")}
                <//>
              `
        }
      </div>
    </div>
  `;
}

/** @param {{ scene: Scene, attended: boolean }} props */
function Replies({ scene, attended }) {
  const reciting = scene.asking === "recite" && !isPointing(scene);
  const buttons = isPointing(scene) ? [] : scene.buttons;
  const byKey = buttons.filter(({ action }) => action in REPLY_KEYS);
  useKeys(Object.fromEntries(byKey.map((button) => [`Key${REPLY_KEYS[button.action]}`, () => pressButton(button)])));
  return html`
    <div class="replies">
      ${
        reciting &&
        !attended &&
        scene.status === "waiting" &&
        html`
          <${TypedAnswer} label=${w("drill.type")} eager />
        `
      }
      ${buttons.map(
        (button) => html`
          <${Button} key=${button.id} shortcut=${REPLY_KEYS[button.action]} onClick=${() => pressButton(button)}>
            ${button.label}
          <//>
        `,
      )}
      ${
        reciting &&
        scene.status === "listening" &&
        html`
          <${Button} icon="check" onClick=${() => control("done")}>${t("table.controls.done")}<//>
        `
      }
      ${
        scene.event?.kind === "intro" &&
        html`
          <${Button} icon="skip" look="quiet" onClick=${() => control("go_on")}>${w("drill.skip")}<//>
        `
      }
    </div>
  `;
}

function Drawer({ press, echo, onClose }) {
  const panel = usePanel();
  const part = useFirstFocus("h2");
  return html`
    <aside class="console" aria-label=${w("panel.title")} ref=${part}>
      <header>
        <h2 tabindex="-1">${w("panel.title")}</h2>
        <${Button} shortcut="T" onClick=${onClose}>${w("drill.hide")}<//>
      </header>
      ${
        panel &&
        html`
          <${Panel} panel=${panel} press=${press} echo=${echo} />
        `
      }
    </aside>
  `;
}

function KeyStrip({ echo, onOpen }) {
  const apart = () => open(to("panel"), "baoulo-panel", "popup,width=1100,height=680") ?? toast(w("drill.blocked"));
  return html`
    <footer class="strip">
      <p>
        ${KEYS.map(
          (key, index) => html`
            <span>
              <kbd>${index + 1}</kbd>
              ${w(`keys.${key}`)}
            </span>
          `,
        )}
        <b role="status">${echo}</b>
      </p>
      <${Button} icon="eye" look="quiet" shortcut="T" onClick=${onOpen}>${w("panel.title")}<//>
      <${Button} icon="window" look="quiet" onClick=${apart}>${w("drill.apart")}<//>
    </footer>
  `;
}

/** @param {{ scene: Scene, pause: any, client: number }} props */
function ClientScreen({ scene, pause, client }) {
  const { microphone } = useStore("settings");
  const { stage } = useStore("hearing");
  const [drawer, setDrawer] = useState(false);
  const { attended } = scene.view.extra;
  const [press, echo] = useTherapistKeys(attended && scene);
  useKeys(
    attended
      ? { KeyT: () => setDrawer(!drawer), Escape: () => setDrawer(false) }
      : { KeyP: () => togglePause(scene) },
  );
  const { drill, step, steps, practice } = scene.view.extra;
  const halted = scene.paused || scene.status === "over";
  const back = to("client", client, attended ? "history" : "practice");
  const place = [
    steps.length > 1 && w("drill.step", { number: step + 1, of: steps.length }),
    practice && w("drill.practice"),
  ];
  return html`
    <div class=${classes("bench drilling", { "with-drawer": drawer })}>
      <main class="room" data-status=${scene.status}>
        <header>
          <${Button} icon="back" href=${back}>${t("table.leave")}<//>
          <${Title}>
            ${drillNamed(drill).title}
            <small>${place.filter(Boolean).join(" · ")}</small>
          <//>
          <${Button}
            icon="again"
            label=${t("table.controls.again")}
            disabled=${halted || !scene.asking}
            onClick=${() => control("again")}
          />
          <${Button}
            icon="pause"
            label=${t("table.controls.pause")}
            disabled=${halted}
            onClick=${() => control("pause")}
          />
          <${Button}
            icon=${microphone ? "microphone" : "muted"}
            label=${t("table.microphone")}
            aria-pressed=${microphone}
            onClick=${() => saveSettings({ microphone: !microphone })}
          />
        </header>
        <div class="pieces">
          ${
            halted
              ? html`
                  <${Interlude} scene=${scene} attended=${attended} back=${back} onReview=${() => setDrawer(true)} />
                `
              : html`
                  <${Pieces} scene=${scene} />
                `
          }
          ${
            microphone &&
            stage !== "ready" &&
            html`
              <div class="notice"><${HearingProgress} /></div>
            `
          }
        </div>
        <${Replies} scene=${scene} attended=${attended} />
        <section class="telling" aria-label=${t("table.narrator")}>
          <p class=${classes("told", { lengthy: scene.caption.length > 90 })} aria-live="polite">${captionOf(scene)}</p>
          <${StatusLamp} status=${scene.status} />
        </section>
        ${
          attended &&
          !drawer &&
          scene.status !== "over" &&
          html`
            <${KeyStrip} echo=${echo} onOpen=${() => setDrawer(true)} />
          `
        }
      </main>
      ${
        drawer &&
        html`
          <${Drawer} press=${press} echo=${echo} onClose=${() => setDrawer(false)} />
        `
      }
      ${scene.notice && pause}
    </div>
  `;
}

export function Drill({ client, sitting, alone }) {
  return html`
    <${Sitting}
      id=${sitting}
      kind="drill"
      table=${ClientScreen}
      back=${to("client", client, alone ? "practice" : "appointment")}
      client=${client}
    />
  `;
}
