// Face-down cards that fly across the table when an event moves one.
import { useLayoutEffect } from "../shell/preact.js";

const FLIGHT_MS = 550;
const seat = (number) => `[data-seat="${number}"]`;

// For an event's facts: where each card leaves from, and where it lands.
const ON_ARRIVAL = {
  card_taken: (facts) => [[seat(facts.target), seat(facts.seat)]],
  card_lost: (facts) => [[seat(facts.seat), ".narration"]],
  penalty: (facts) => [[".chest", seat(facts.seat)]],
  point_won: (facts) => [[".piles", seat(facts.seat)]],
  stolen: (facts) => facts.positions.map(() => [".chest", ".narration .portrait"]),
  piles_stolen: (facts) => facts.piles.map((pile) => [`.pile-${pile}`, ".narration .portrait"]),
};

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const boxes = (selectors) => selectors.map((selector) => document.querySelector(selector)?.getBoundingClientRect());

function fly([start, end], delay = 0) {
  if (!start || !end || prefersStillness()) return;
  const at = (box) => `calc(${box.x + box.width / 2}px - 50%) calc(${box.y + box.height / 2}px - 50%)`;
  const card = document.createElement("div");
  card.className = "card back flying";
  document.body.append(card);
  const path = [
    { translate: at(start), scale: 1.5, opacity: 1 },
    { opacity: 1, offset: 0.85 },
    { translate: at(end), scale: 0.5, rotate: "20deg", opacity: 0 },
  ];
  card.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "both" }).onfinish = () =>
    card.remove();
}

/** @param {import("../shell/messages").Event | null} event */
export function useFlights(event) {
  useLayoutEffect(() => {
    const flights = ON_ARRIVAL[event?.kind]?.(event.facts) ?? [];
    for (const [index, ends] of flights.entries()) fly(boxes(ends), 120 * index);
    // A card goes into the trunk as its caption ends.
    if (event?.kind !== "object") return;
    const ends = boxes([".spot", ".chest"]);
    return () => fly(ends);
  }, [JSON.stringify(event)]);
}
