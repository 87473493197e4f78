/** Declarations for `window.blockyard`, Blockyard's script API. Lengths are metres, and Y is up. */

/** Any method may return a promise, so `await` every result. A refusal throws or rejects with the reason. */
export type Result<T> = T | Promise<T>;
export type Point = [x: number, y: number, z: number];
/** CSS pixels of the page. */
export type PagePoint = { x: number; y: number };
export type Face = "+x" | "-x" | "+y" | "-y" | "+z" | "-z";

export interface Selection {
  /** In the order picked. */
  ids: number[];
  primary: number | null;
  /** The side of its box that the selected face belongs to. */
  face: Face | null;
  /** That face as the level file's `face_materials` names it: a side, or a number for one of a shape's own. */
  faceId: string | null;
  /** While polys are being edited, the mode and how many of their elements are selected. */
  elements: { kind: "vertex" | "edge" | "face"; count: number } | null;
}

export interface Play {
  /** Seconds. */
  time: number;
  /** Metres that the player has gone on their own legs. */
  walked: number;
  /** By entity id. */
  variables: Record<number, number>;
  /** The ids of active states and begun objectives. */
  active: number[];
  /** The latest thousand, the oldest first: one for each wire that acted, and one for each event that has no wire. */
  events: { time: number; source: number | null; event: string; wire: number | null }[];
  /** A sentence for each wire that cannot act, or was stopped. */
  faults: string[];
}

/** What `advance` holds down. `use` acts once. First the player turns right and tilts down by degrees, and may `click`. */
export type Inputs = Partial<Record<"forward" | "back" | "left" | "right" | "run" | "jump" | "crouch" | "use" | "click", boolean> & Record<"turn" | "tilt", number>>;

export interface State {
  backend: "webgpu" | "webgl2";
  /** True during Play, in the viewer, and in a tab that follows another. */
  readOnly: boolean;
  /** Whether all that is on screen is in the browser's storage. An open gesture's preview is not. */
  saved: boolean;
  /** The id of the tool's action, without `tool.`. */
  tool: string;
  /** The open gesture's label. */
  gesture: string | null;
  selection: Selection;
  /** Labels, the next to apply last. */
  undo: string[];
  redo: string[];
  /** The latest status or refusal. */
  message: string;
  /** The player's feet and the name of the area that they are in during Play, and otherwise `null`. */
  player: { position: Point; paused: boolean; area: string | null } | null;
  /** The copy that is being played, and otherwise `null`. */
  play: Play | null;
  /** `synced` is whether the relay has all of this person's edits on its disk. `peers` counts the others. */
  live: { connected: boolean; synced: boolean; peers: number } | null;
  /** The slice's height, or in a front or side view its depth. */
  slice: number | null;
  elevation: number;
  /** What a command would affect outside the selection, while it waits for `answer`. */
  question: string[] | null;
  /** `frames`, `probeCaptures`, `lampShadows`, `terrainMeshes`, `uploads` of bodies to the GPU and, for this level, `cuts` are running totals. The rest are for the latest frame. */
  stats: { frames: number; drawCalls: number; triangles: number; pixels: number; cpuMs: number; cuts: number; probeCaptures: number; lampShadows: number; terrainMeshes: number; uploads: number };
}

/** A visible control, in CSS pixels of the page. Gizmo parts, grips and the amount arrow have the role `handle`, what a diagram shows `node`, and tracks and clips `row` and `bar`. */
export interface Widget {
  label: string;
  role: string;
  enabled: boolean;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Events {
  /** Return `false` to refuse. Methods called from this listener run after it, and return promises. */
  beforeselectionchange: (change: { from: Selection; to: Selection }) => boolean | void;
  selectionchange: (change: { from: Selection; to: Selection }) => void;
  /** After each committed edit, undo and redo, with the entities that it touched. */
  change: (change: { ids: number[] }) => void;
}

export type EventName = keyof Events;

export interface Blockyard {
  /** The first frame of the level is drawn. */
  readonly ready: Promise<void>;
  /** Input so far is handled, its frame is drawn, and pending cuts and saves have ended. An open gesture stays open. */
  idle(): Promise<void>;
  /** The level file's text, including an open gesture's preview. */
  level(): Result<string>;
  /** Opens level-file text as a new level in the library, for editing. */
  open(text: string): Result<void>;
  /** Runs an action by id, such as `edit.undo`. */
  run(action: string): Result<void>;
  /** Replaces the selection with whole objects. The last is primary. */
  select(ids: number[]): Result<void>;
  /** Paths follow the file: `setProperty(4, "block.bevel", 0.1)`. One number of a list is `block.size.y` or `block.size[1]`. */
  setProperty(id: number, path: string, value: number | number[] | string | boolean | object | null): Result<void>;
  /** For example `setWorldProperty("sun.elevation", 20)`. `startup_camera` takes an id or `null`. */
  setWorldProperty(path: string, value: number | string | null): Result<void>;
  /** For example `setMaterialProperty(5, "colour", "#803020")`. */
  setMaterialProperty(id: number, path: string, value: number | string | boolean): Result<void>;
  /** Lets the command that `state().question` is about go ahead, or drops it. */
  answer(goAhead: boolean): Result<void>;
  /** Moves the selection under `parent`, or with `null` to the top of the level. World poses are kept. */
  reparentSelection(parent: number | null): Result<void>;
  /** Moves what is in a box of the world and lengthens what crosses its edge, as one undo entry. With a selection, only that. */
  stretch(min: Point, max: Point, offset: Point): Result<void>;
  /** Cuts away all above a height, or with `null` ends the slice. */
  setSlice(height: number | null): Result<void>;
  /** The height that things are drawn at in a plan, and in perspective where there is no surface. */
  setElevation(height: number): Result<void>;
  /** Places the perspective camera, with no animation. This and the next three mean the view that was last used. */
  setCamera(eye: Point, target: Point): Result<void>;
  /** Runs paused Play for up to 3,600 seconds with these inputs held. */
  advance(seconds: number, inputs?: Inputs): Result<void>;
  /** An entity's place in the world, and during Play in the copy. */
  position(id: number): Result<Point>;
  /** The shortest way between the floors under two points, or `null` where there is none. The first call after an edit waits for the walkable area. */
  route(from: Point, to: Point): Result<{ metres: number; walk_seconds: number; run_seconds: number; points: Point[] } | null>;
  /** `null` behind the camera. */
  project(point: Point): Result<PagePoint | null>;
  /** The entity that a click at these CSS pixels of the page would select. Nothing is selected. */
  pick(x: number, y: number): Result<number | null>;
  /** Selects what a marquee would, dragged between two points. The highest id is primary. */
  selectBetween(from: PagePoint, to: PagePoint): Result<void>;
  widgets(): Result<Widget[]>;
  shareLink(): Result<string>;
  /** Shares the open level live through a relay, by default the site's. A secret for making rooms follows a `#`. Only the room's owner gets `view`. */
  goLive(relayAddress?: string): Promise<{ edit: string; view: string | null }>;
  /** Returns a function that removes the listener. */
  on<Name extends EventName>(event: Name, listener: Events[Name]): () => void;
  state(): Result<State>;
}

declare global {
  interface Window {
    blockyard: Blockyard;
  }
}
