// The one WebSocket. It reconnects for as long as the page is open.
import { hush, playSound } from "./speaker.js";
import { state, update } from "./store.js";

const RETRY_MS = 700;
const MAX_BACKLOG_BYTES = 4_000_000;
let socket;

/** @param {import("./messages").FromPage} message */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function sendFrame(frame) {
  if (socket?.readyState === WebSocket.OPEN && socket.bufferedAmount < MAX_BACKLOG_BYTES) socket.send(frame);
}

async function speak(data) {
  const from = socket;
  const number = await playSound(data);
  if (number !== null && from === socket) send({ type: "played", number });
}

/** @param {import("./messages").ToPage} message */
function receive(message) {
  switch (message.type) {
    case "scene":
      return update({ scene: message.scene });
    case "panel":
      return update({ panel: message.panel });
    case "sitting":
      return update({ sitting: message.sitting });
    case "hearing":
      return update({ hearing: message.hearing });
    case "holder":
      return update({ holder: message.holder });
    case "vacant":
      return state.holder === false && update({ holder: null });
    case "left":
      return update({ left: message });
    case "hush":
      return hush();
    default:
      return /** @satisfies {never} */ (message);
  }
}

/** A socket keeps the cookie with which it was opened, so a new cookie needs a new one. */
export function reconnect() {
  const old = socket;
  if (!old || old.readyState === WebSocket.CLOSED) return;
  old.onopen = old.onmessage = old.onclose = null;
  old.close();
  hush();
  update({ connected: null, holder: null, scene: null, panel: null });
  connect();
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => update({ connected: true });
  socket.onmessage = ({ data }) => (typeof data === "string" ? receive(JSON.parse(data)) : speak(data));
  socket.onclose = () => {
    hush();
    update({ connected: false, holder: null, scene: null, panel: null });
    setTimeout(connect, RETRY_MS);
  };
}
