// Every move that is open now, as a button and as a key.
import { Die, Pawn } from "../parts/art.js";
import { Button } from "../parts/controls.js";
import { nthKey, useKeys } from "../shell/keys.js";
import { classes, html } from "../shell/preact.js";
import { t } from "../shell/text.js";
import { control, press } from "./sitting.js";

const SHOUTS = new Set(["bam", "wrong"]);
const NUMBERED = 9;
// Shorter windows are a breath between turns, and get no clock or button.
const NOTICEABLE_S = 1.5;

function shoutKey({ seat, action }) {
  const { cap, code } = nthKey(seat);
  return action === "bam" ? { cap, code } : { cap: `⇧${cap}`, code: `Shift+${code}` };
}

function Buzzers({ shouts, players }) {
  const seats = [...new Set(shouts.map((shout) => shout.seat))].sort((a, b) => a - b);
  return seats.map(
    (seat) =>
      html`<div class=${classes("buzzer", { small: seats.length > 3 })} role="group" aria-label=${players[seat].name}>
        <${Pawn} seat=${seat} />${seats.length < 3 && players.length > 2 && html`<b>${players[seat].name}</b>`}
        ${shouts
          .filter((shout) => shout.seat === seat)
          .map(
            (shout) =>
              html`<${Button} look=${shout.action === "bam" ? "danger" : ""} onClick=${() => press(shout)}>
                ${t(`table.shouts.${shout.action}`)} <kbd aria-hidden="true">${shoutKey(shout).cap}</kbd>
              <//>`,
          )}
      </div>`,
  );
}

/**
 * The one thing that the space bar does now.
 * @param {import("../shell/messages").Scene} scene
 */
function mainControl(scene, byVoice) {
  if (scene.private_to !== null && scene.asking) return ["go_on", t("table.hide")];
  if (scene.asking === "window" && scene.seconds > NOTICEABLE_S) return ["go_on", t("table.nobody")];
  if (scene.asking === "recite" && byVoice) return ["done", t("table.controls.done")];
  if (scene.controls.includes("peek") && scene.buttons.some((button) => button.action === "play")) {
    return [`peek:${scene.asked_seat}`, t("table.controls.peek")];
  }
  return [];
}

/** Each choice's number key. A hand's cards keep the numbers that they show, even when one is withdrawn. */
function choiceKeys(choices, scene) {
  const hasHand = choices.some((button) => button.action === "play");
  let next = hasHand ? scene.view.seats[scene.asked_seat].scores.cards : 0;
  const indices = choices.map((button) => [button, button.action === "play" ? button.args.slot - 1 : next++]);
  return new Map(indices.filter(([, index]) => index < NUMBERED).map(([button, index]) => [button, nthKey(index)]));
}

/** @param {import("./game.js").TableProps} props */
export function Actions({ scene, players, byVoice, children }) {
  const shouts = scene.buttons.filter((button) => SHOUTS.has(button.action));
  const choices = scene.buttons.filter((button) => !SHOUTS.has(button.action));
  // In a recital or a window the number keys are the seats'.
  const keys = choiceKeys(scene.asking === "choose" ? choices : [], scene);
  const [main, mainLabel] = mainControl(scene, byVoice);
  const roll = choices.find((button) => button.action === "roll");
  const pressing = (button) => () => press(button);
  useKeys({
    ...Object.fromEntries([...keys].map(([button, key]) => [key.code, pressing(button)])),
    ...Object.fromEntries(shouts.map((shout) => [shoutKey(shout).code, pressing(shout)])),
    Space: main ? () => control(main) : roll && pressing(roll),
  });
  return html`<section class="actions" aria-label=${t("table.moves")}>
    ${
      scene.asking === "window" &&
      scene.seconds > NOTICEABLE_S &&
      scene.status !== "speaking" &&
      html`<div class="fuse" key=${scene.task} style=${{ "--seconds": `${scene.seconds}s` }}></div>`
    }
    <${Buzzers} shouts=${shouts} players=${players} />
    ${choices.map(
      (button) =>
        // The stage draws a hand's cards as its buttons.
        button.action !== "play" &&
        html`<${Button}
          key=${button.id}
          look=${button === roll ? "primary" : ""}
          shortcut=${keys.get(button)?.cap}
          data-action=${button.action}
          onClick=${pressing(button)}
          >${button === roll && html`<i aria-hidden="true"><${Die} value=${5} /></i>`}${button.label}<//
        >`,
    )}
    ${
      main &&
      html`<${Button} look="primary" data-control=${main} aria-keyshortcuts="Space" onClick=${() => control(main)}>
      ${mainLabel}
    <//>`
    }
    ${children}
  </section>`;
}
