import { html } from "../shell/preact.js";

// Strokes on a 24 by 24 grid.
const PATHS = {
  again: "M20 12a8 8 0 1 1-2.6-5.9M20 3v5h-5",
  archive: "M3 4h18v5H3zM5 9v11h14V9M10 13h4",
  back: "M15 5l-7 7 7 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  cards: "M4 4h6v7H4zM14 4h6v7h-6zM4 15h6v5H4zM14 15h6v5h-6z",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  check: "M4 13l5 5L20 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  cross: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  hand: "M9 14V4.5a1.5 1.5 0 0 1 3 0V10l6 1.5c2 .5 1.5 5 0 9.5h-8l-5-6c-1-2 2-3 4-1",
  help: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v.01",
  home: "M3 11l9-8 9 8M6 9v11h12V9M10 20v-5h4v5",
  hourglass: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  minus: "M5 12h14",
  muted: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3M3 3l18 18",
  paper: "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21c0-8 16-8 16 0",
  photograph: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.01",
  play: "M7 4l13 8-13 8z",
  plus: "M5 12h14M12 5v14",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  skip: "M5 5l10 7-10 7zM19 5v14",
  speaker: "M3 9v6h4l5 4V5L7 9zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  up: "M6 15l6-6 6 6",
  upload: "M12 15V4M7 8l5-5 5 5M5 20h14",
  window: "M10 5H4v15h15v-6M14 4h6v6M20 4l-9 9",
};

export function Icon({ name }) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
