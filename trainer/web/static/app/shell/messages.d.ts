// Written by scripts/page_types.py from trainer/web/messages.py. Change that, not this.

export type AskKind = "choose" | "recite" | "name" | "window";

export interface BetterEarState {
  stage: "unwanted" | "downloading" | "preparing" | "ready" | "declined" | "unfit" | "failed";
  done_mb: number;
  total_mb: number;
  cause: string;
}

export interface Blank {
  words: number;
}

export interface Button {
  id: string;
  label: string;
  seat: number;
  action: string;
  args: Record<string, any>;
}

export interface Card {
  text: string;
  article: string;
  accusative: string;
  category: string;
  picture: string;
  cue: string;
  accepted: Array<string>;
}

export type Character = "giannis" | "lena" | "thief" | "monkey" | "lefterakis" | "vasoula";

export interface Claim {
  type: "claim";
  take?: boolean;
}

export interface Company {
  id: number;
  game: string;
  players: Array<SeatedPlayer>;
}

export type Control = "pause" | "go_on" | "again" | "help" | "undo" | "said_right" | "said_wrong" | "replay" | "peek" | "score" | "done" | "stop";

export interface Draft {
  picks: Array<string>;
  typed: string;
}

export interface Event {
  kind: string;
  facts: Record<string, any>;
  audience: Array<number> | null;
  seconds: number;
  review: Review | null;
  replays: number | null;
  floor: number | null;
  staging: number;
  turn: number;
}

export type FromPage = Claim | Release | Sit | Stand | Panel | MicrophoneState | Played | Pressed | Written | Tapped | Reviewed | Overruled;

export interface HearingNews {
  hearing: HearingState;
  type: "hearing";
}

export interface HearingState {
  stage: "loading" | "downloading" | "ready" | "failed";
  done_mb: number;
  total_mb: number;
  error: string;
  better: BetterEarState;
}

export interface Holding {
  holder: boolean;
  type: "holder";
}

export interface Hush {
  type: "hush";
}

export interface Left {
  error: string;
  type: "left";
}

export interface Mark {
  position: number | null;
  expected: string | null;
  heard: string | null;
  outcome: Outcome;
  mistake: Mistake | null;
  span: [number, number] | null;
}

export interface MicrophoneState {
  type: "microphone";
  state: "on" | "off" | "refused" | "missing" | "lost";
  rate?: number;
}

export type Mistake = "omission" | "order" | "replacement" | "intrusion" | "repetition" | "wording";

export type Outcome = "correct" | "wrong" | "unsure";

export interface Overruled {
  type: "overrule";
  recital: number;
  decision: "right" | "wrong";
  serial: number;
}

export interface Panel {
  type: "panel";
  open: boolean;
}

export interface PanelScene {
  panel: Scene | null;
  type: "panel";
}

export interface Played {
  type: "played";
  number: number;
}

export interface Pressed {
  type: "press";
  id: string;
  serial: number;
}

export interface Release {
  type: "release";
}

export interface Review {
  recital: number;
  seat: number;
  verdict: Verdict;
  outcome: Outcome;
  ruled: boolean;
  correction: "" | "counted" | "late";
}

export interface Reviewed {
  type: "review";
  serial: number;
}

export interface Scene {
  serial: number;
  status: Status;
  view: View;
  caption: string;
  event: Event | null;
  task: number;
  changes: number;
  private_to: number | null;
  asking: AskKind | null;
  asked_seat: number | null;
  seconds: number;
  buttons: Array<Button>;
  controls: Array<Control>;
  draft: Draft | null;
  tapped: Array<string>;
  tiles: Array<Card>;
  words: number;
  paused: boolean;
  notice: string;
  review: Review | null;
  reviewing: boolean;
}

export interface SeatView {
  scores: Record<string, number>;
  hand: Array<Card | Blank | Special> | null;
  out: boolean;
}

export interface Seated {
  sitting: Company;
  type: "sitting";
}

export interface SeatedPlayer {
  name: string;
  bot: boolean;
  narrator: boolean;
}

export interface Sit {
  type: "sit";
  sitting: number;
  kind?: "game" | "drill";
}

export interface Special {
  character: Character;
  amount: number;
}

export interface Stand {
  type: "stand";
}

export type Status = "speaking" | "listening" | "thinking" | "waiting" | "paused" | "over";

export interface TableScene {
  scene: Scene;
  type: "scene";
}

export type TakeFault = "silent" | "clipped" | "overlong";

export interface Talk {
  text: string;
  before: number;
  span: [number, number] | null;
}

export interface Tapped {
  type: "draft";
  picks: Array<string> | null;
  typed: string;
  serial: number;
}

export type ToPage = Seated | TableScene | PanelScene | Holding | Vacant | Left | HearingNews | Hush;

export interface Vacant {
  type: "vacant";
}

export interface Verdict {
  outcome: Outcome;
  marks: Array<Mark>;
  heard: Array<string>;
  talk: Array<Talk>;
  first_attempt: Verdict | null;
  corrected: Verdict | null;
  judged_by: string;
  own_voice: boolean;
  take_fault: TakeFault | null;
  alike: Array<string>;
}

export interface View {
  turn: number | null;
  seats: Array<SeatView>;
  stacks: Array<number>;
  draw_pile: number;
  winners: Array<number> | null;
  extra: Record<string, any>;
  max_lives: number;
}

export interface Written {
  type: "typed";
  text: string;
  serial: number;
}
