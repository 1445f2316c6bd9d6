// The types of what the bag and the engine send to the page. Only `tsc` reads this file.
// tests/simulator/test_page_design.py holds Status, Settings and EngineView to the Python that produces them.

/**
 * The fields of the firmware's `state` event. docs/scenarios.md explains each. The optional ones come only in set-up.
 */
export interface Status {
  mode: string;
  phase: string;
  player: number;
  players: number;
  seats: number[];
  joined: number[];
  joining: boolean;
  offer: string | null;
  way: string;
  story: Record<string, unknown> | null;
  elves: number[];
  ogre: number | null;
  target: string | null;
  circuit: string[];
  left_ms: number | null;
  turn_ms: number | null;
  out: string[];
  die: number;
  started: boolean;
  asleep: boolean;
  faults: string[];
  result: string | null;
  winner: number | null;
  target_place: number | null;
  undoable: string | null;
  on_table: string[];
  short_of_time: boolean;
  needs_reader: boolean;
  stand_in: boolean;
  stranger: string | null;
  secret: boolean;
  line: number | null;
  old_game: boolean;
  waiting: string[];
  key?: string | null;
  setting?: string | null;
  count?: number;
  locked?: boolean;
  teaching?: string[];
  enrolled?: Record<string, string>;
  card?: string;
  last_touch: Record<string, unknown> | null;
  unfinished: number;
  face: string | null;
  prompt: unknown[];
  layout: unknown[][];
}

/** The settings that firmware/tatons/state/settings.py declares. */
export interface Settings {
  mode: string;
  players: number;
  ogre_gap: number;
  turn_seconds: number;
  circuit: string;
  taught: string[];
  terrains: number | string[];
  line: number | string;
  fair_play: string;
  turns: string;
  player1_seconds: number;
  player2_seconds: number;
  player3_seconds: number;
  player4_seconds: number;
  volume: number;
  brightness: number;
  calm: string;
  voice: string;
  lock: string;
  pixels: number;
  colour_order: string;
  direction: string;
}

/** All that the page knows of a bag: its status, and what it has stored. */
export interface BagState extends Status {
  settings: Settings;
  /** The terrain of each token, by UID. */
  tokens: Record<string, string>;
  /** The words of each card, by UID. They are its commands, such as "players=3 new_game". */
  cards: Record<string, string>;
}

/** How quickly and how well a simulated child draws. */
export interface Child {
  draw_seconds: number;
  percent: number;
}

/** What engine/engine.py reports about the simulated bag and its surroundings. */
export interface EngineView {
  /** The bag's last known state, which remains while it is switched off. */
  bag: BagState | null;
  powered: boolean;
  switched_off: boolean;
  /** Whether the board has the power latch. */
  latch: boolean;
  halted: boolean;
  /** Whether the bag's button is held down. */
  button: boolean;
  on_reader: string[];
  /** The faults that the workbench has staged. Those that the bag has noticed are in `bag.faults`. */
  faults: string[];
  volts: number;
  /** The scenario step that is being played, if it takes time. */
  playing: { file: string | null; line: number; text: string } | null;
  recording: string | null;
  /** Whether the simulated bag has the family's voice pack. */
  own_voice: boolean;
  speed: number;
  /** Whether the workbench has stopped the clock. */
  paused: boolean;
  audible: boolean;
  /** For each player, the simulated child in that seat, or null for a person. */
  seats: (Child | null)[];
  /** The child that a newly filled seat gets. */
  child: Child;
  failure: { file: string | null; line: number; cause: unknown } | null;
  /** The USB reader of `tatons play --reader`. */
  reader: { port: string; connected: boolean } | null;
}

/** What the page draws. It has none of the engine's fields before a bag answers, and a real bag gives only a few. */
export interface View extends Partial<EngineView> {
  /** Why the bag cannot be reached, such as "loading" or "serial_unplugged". */
  lost?: string | null;
  /** Whether the browser has refused to store the simulated bag's flash. */
  unkept?: boolean;
  /** Whether the bag found its store damaged when it started. */
  damaged?: boolean;
}

/** The view once a bag, simulated or real, has answered. */
export interface ViewWithBag extends View {
  bag: BagState;
  lost: string | null;
  seats: EngineView["seats"];
  speed: number;
  /** A real bag does not report this. */
  switched_off: boolean | undefined;
}

export interface BagEvent {
  event: string;
  [field: string]: unknown;
}

/** An `announce` event. Each item of `news` is an announcement's priority, its kind and then its values. */
export interface Batch {
  news: unknown[][];
}

/** The parts of a message that the checked files read. engine/news.py sends only what has changed. */
export interface EngineMessage {
  view?: Partial<EngineView>;
  lost?: string;
  events?: BagEvent[];
  batches?: Batch[];
  /** All the recent events. It comes only when the page opens, or when another bag has replaced the last. */
  log?: BagEvent[];
  clock?: number;
  led?: boolean;
}

/** What has happened since the last report, in the bag that the page plays with. */
export interface BagReport {
  bag?: BagState | null;
  events: BagEvent[];
  batches: Batch[];
  lost: string | null;
  isNewBag: boolean;
}

/** One picture in the choice of games. */
export interface Game {
  /** It differs from that of every other game. */
  id: string;
  name: string;
  /** The address of its picture. */
  picture: string;
  isChosen: boolean;
  /** Starts the game. The page has already asked before ending one that is under way. */
  start(): unknown;
}

export interface TileOnBoard {
  /** The index of the tile's first place, counted from the line. It is negative if the line crosses the tile. */
  start: number;
  label: string;
}

/** How far the copying of one file to a real bag has come, in bytes. */
export interface Progress {
  text: string;
  done: number;
  size: number;
}

export interface StoryOnOffer {
  /** The name of its pack on a bag. */
  name: string;
  title: string;
  language: string;
  picture: string | null;
}

/** The functions that one feature provides to the others, through feature.js. */
export interface Services {
  /** Opens "Set up my bag". */
  openSetup(): Promise<void>;
  /** Runs a job of simulator/setup/requests.py on a real bag. It has succeeded if the result has no `problem`. */
  runBagJob(
    makeRequest: () => object | Promise<object>,
    callbacks: { onProgress(progress: Progress): void; agrees(question: string): Promise<boolean> },
    lastPort?: unknown,
  ): Promise<{ value?: any; port?: unknown; problem?: string; cancelled?: boolean }>;
  /** Lists the family's stories that the simulated bag can play. */
  ownStories(): StoryOnOffer[];
  /** Begins the story whose pack has this name. Returns why the bag would not, or "". */
  startStory(name: string): Promise<string>;
}
