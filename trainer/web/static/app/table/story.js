// A scene's view is the state after a whole move, which may take many lines to tell. So that the
// table gives away no ending, it keeps what it last showed until the story has come that far.
import { useRef } from "../shell/preact.js";

const TAKES_THE_FLOOR = new Set([
  "turn",
  "object",
  "placed",
  "special",
  "call",
  "bot_says",
  "claimed",
  "opening_roll",
  "rolled",
  "duel_list",
  "duel_rolls",
  "duel_won",
  "verdict",
]);
const CHANGES_STACKS = new Set(["object", "placed", "stolen", "piles_stolen", "piles_swapped"]);
const BEFORE_THE_SCORE = new Set(["shout", "doubt", "rolled", "moved", "square", "duel", "duel_rolls", "duel_score"]);

function turnOf({ view, event, asking, asked_seat }, before) {
  // Someone dared or claiming answers out of turn; a window is open to many, so it moves nothing.
  if (asking && asking !== "window" && asked_seat >= 0) return asked_seat;
  if (TAKES_THE_FLOOR.has(event?.kind)) return event.facts.seat;
  return event || asking ? before : view.turn;
}

export function useStory(scene) {
  const { view, event } = scene;
  const told = useRef({ ...view, seats: view.seats.map((seat) => ({ ...seat, hand: null })) });
  const before = told.current;
  const now = { ...view, turn: turnOf(scene, before.turn) };
  if (event && !CHANGES_STACKS.has(event.kind)) now.stacks = before.stacks;
  if (event?.kind === "emptied") now.stacks = view.stacks.map(() => 0);
  if (BEFORE_THE_SCORE.has(event?.kind)) Object.assign(now, { seats: before.seats, extra: before.extra });
  // A hand is never kept beyond the peek that showed it.
  if (scene.private_to === null) told.current = now;
  return { ...scene, view: now };
}
