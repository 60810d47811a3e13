// Who plays, whose turn it is, and the score.
import { Art, Pawn, Sign } from "../parts/art.js";
import { Thumbnail } from "../parts/cards.js";
import { classes, html } from "../shell/preact.js";
import { t } from "../shell/text.js";

const LONG_NAME = 9;

function Token({ players, seat }) {
  if (!players[seat].narrator) return html`<${Pawn} seat=${seat} />`;
  return html`<div class="portrait"><${Art} name="narrator" /></div>`;
}

function Lives({ left, most }) {
  const heart = (_, life) => html`<span class=${life < left ? "" : "lost"}><${Sign} name="lives" /></span>`;
  return html`<span class="score lives" role="img" aria-label=${t("table.scores.lives", { count: left })}>
    ${Array.from({ length: most }, heart)}
  </span>`;
}

function Score({ name, count }) {
  const [before, after] = t(`table.scores.${name}`, { count }).split(count);
  return html`<span class="score">${before}<b key=${count}>${count}</b>${after}</span>`;
}

function Holdings({ extra, seat, board }) {
  const token = (picture, text) => html`<${Thumbnail} face=${{ face: "card", picture, text }} />`;
  return html`
    ${board && extra.items[seat].map((item) => token(board.cards[item].picture, board.cards[item].label))}
    ${["castle", "resting"].map((flag) => extra[flag][seat] && token(t(`pictures.${flag}`), t(`table.scores.${flag}`)))}
  `;
}

/** @param {{ view: import("../shell/messages").View, seat: number, board: any }} props */
function Scores({ view, seat, board }) {
  if (view.extra.items) return html`<${Holdings} extra=${view.extra} seat=${seat} board=${board} />`;
  if (view.seats[seat].out) return html`<span class="score">${t("table.out")}</span>`;
  return Object.entries(view.seats[seat].scores).map(([name, count]) =>
    name === "lives"
      ? html`<${Lives} left=${count} most=${view.max_lives} />`
      : html`<${Score} name=${name} count=${count} />`,
  );
}

/** @param {import("./game.js").TableProps} props */
export function Seats({ scene, players, box }) {
  const { view } = scene;
  const openHand = (seat) =>
    scene.private_to === null && view.seats[seat].hand?.map((face) => html`<${Thumbnail} face=${face} />`);
  return html`<ol class=${classes("seats", { crowded: players.length > 5 })} aria-label=${t("table.players")}>
    ${players.map(
      (player, seat) =>
        html`<li
          class=${classes("seat", { out: view.seats[seat].out })}
          data-seat=${seat}
          aria-current=${seat === view.turn}
        >
          <${Token} players=${players} seat=${seat} />
          <div>
            <b class=${classes("name", { long: player.name.length > LONG_NAME })}>
              ${player.bot && !player.narrator && html`<${Sign} name="bot" />`}<span>${player.name}</span>
            </b>
            <div class="scores"><${Scores} view=${view} seat=${seat} board=${box.board} />${openHand(seat)}</div>
          </div>
          ${seat === view.turn && html`<span class="ribbon">${t("table.turn")}</span>`}
        </li>`,
    )}
  </ol>`;
}
