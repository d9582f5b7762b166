// The scene as the browser receives it. tutor/scene/parts.py explains each field.

// From tutor/scene/sizes.py, which assets.py puts before the script.
declare const TICK_FONT: number, LARGEST_GRID_FONT: number;
declare const CAPTION_FONT: number, STAIRS_FONT: number, LABEL_FONT: number;
declare const TITLE_HEIGHT: number, ROW_HEIGHT: number, TALLEST_ROW: number;
declare const WRAPPED_LINE: number, KEY_LINE: number, ROOM_TO_LINE_UP: number;
declare const MARGINS: Sizes, TICK_GAPS: Sizes, LABEL_GAPS: Sizes, RADII: Sizes;
type Sizes = Record<string, number>;

type Point = [x: number, y: number];
/** A sentence, or a calculation. */
type Line = string | Calculation;
type Calculation = { name: string; stages: [sign: string, ...parts: NotationPart[]][] };
/** See tutor/text/notation.py. */
type NotationPart =
  | string
  | ["plain", string]
  | ["root" | "raised", NotationPart[]]
  | ["fraction", NotationPart[], NotationPart[]];
type Cell = [text: string, role: string, key: string];
type Label = [
  x: number,
  y: number,
  text: string,
  role: string,
  side: string,
  key: string,
  along: Point[],
];
/** A rectangle, in pixels. */
type Patch = [x: number, y: number, halfWidth: number, halfHeight: number];

interface Grid {
  kind: "grid";
  title: string;
  columns: Cell[];
  rows: Cell[][];
  widths: number[];
  stairs: boolean;
  /** Long names go over more lines. The painter sets it too, where room is short. */
  wraps?: boolean;
  key?: string[];
  size: Point;
  arrow?: boolean;
  joins?: [first: string, second: string, joined: string];
}

interface HeatTable {
  first: number[];
  shades: string[];
  colour: [red: number, green: number, blue: number];
  opacities: number[];
  details?: { names: string[]; values: string[]; templates: string[] };
}

interface Layer {
  mark: "dot" | "line" | "area" | "text" | "pin" | "heat" | "cells";
  items: any[];
  roles: string;
  style: string;
  tips?: string[];
  heat?: HeatTable;
  example?: boolean;
  spare?: Label[];
}

interface Cells {
  end: number;
  shades: string[];
  texts: string[][];
  colour: [red: number, green: number, blue: number];
  opacities: number[];
}

interface Axis {
  label: string;
  ticks: [at: number, text: string][];
  roles?: string;
  middle?: number;
}

interface Plot {
  kind: "plot";
  title: string;
  alt: string;
  x: Axis;
  y: Axis;
  layers: Layer[];
  aspect?: number;
  second?: Axis;
  on_request?: string;
  turned?: boolean;
  turn?: [label: string, title: string];
  shows_notes?: boolean;
  aside?: boolean;
  size?: Point;
  upright_title?: string;
  inner?: [at: number, names: Axis][];
  cut_from?: number;
  closing?: { button: string; lines: Line[] };
}

interface Words {
  kind: "words";
  title: string;
  lines: Line[];
  calculations: [key: string, line: Line][];
}

type Panel = Grid | Plot | Words;
type Panels = Record<string, Panel>;
type Row = [height: number, slots: Record<string, number>];

interface Note {
  lines: Line[];
  sources: string[];
  draw?: Layer[];
}

/** As `slim_note` in slimming.py writes it. */
interface SlimNote {
  lines: (string | [string, boolean])[];
  sources: string;
  draw?: Layer[];
}

interface Choice {
  text: string;
  /** What Python needs to follow it. A saved page has the number of a `scene` instead. */
  ties?: unknown;
  scene?: number;
}

interface Slide {
  sentence: string;
  slots: Record<string, number>;
  working: Line | null;
  key: string;
  panels: Panels;
  held: string[];
  is_question: boolean;
  only: "" | "full" | "short";
  lanes: Record<string, Slide>;
}

interface Frame {
  step: number;
  beat: number;
  label: string;
  lit: number[];
  line: number;
  panels: Panels;
  slides: Slide[];
  layout?: Row[];
  other?: { panels: Panels; slides: Slide[] };
  choices?: Choice[];
  unoffered?: string;
}

interface Swaps {
  forks: [first: number, second: number, name: string][];
  hint: string;
  sentence: string;
}

/** A plot's `closing`, with the slot that the plot is in. */
type Closing = NonNullable<Plot["closing"]> & { slot: string };

interface Cuts {
  slot: string;
  label: string;
  hint: string;
  unset: string;
  stops: [at: number, reading: string, view: number][];
  views: Panels[];
  swaps?: Swaps | null;
  tour?: number[];
}

/** One of: a heading, some lines, or tables and plots side by side. */
interface PaperBlock {
  heading?: string;
  is_minor?: boolean;
  lines?: Line[];
  panels?: (Grid | Plot)[];
}

interface Scene {
  title: string;
  summary: string;
  layout: Row[];
  beats: string[];
  algorithm: string[];
  views: string[];
  frames: Frame[];
  notes: Record<string, Record<string, SlimNote>>;
  cuts: Cuts | null;
  markers: Record<string, Point[]>;
  /** The brief solution: empty if the run is too long, and missing if it cannot be printed. */
  brief?: PaperBlock[];
  /** It has one step, and the whole run is on its way. */
  is_preview?: boolean;
}

/** A description of an element, for `patch` to make real. */
interface View {
  tag: string;
  props: Record<string, any>;
  children: (View | string)[];
}

type Child = View | string | false | null | undefined | Child[];

/** A slot's size and font size, in pixels. */
interface Room {
  width: number;
  height: number;
  em: number;
  /** Whether it is on a slide. */
  large?: boolean;
}

/** Where a plot's unit square lies in its slot, in pixels. */
interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
  turned: boolean;
  /** How far the whole plot is moved down, to stand in the middle of a slide. */
  drop: number;
  /** The axes' labels, broken into lines. */
  labels: { below: string; beside: string; second: string };
  /** Level labels keep to the right of this pixel, and upright ones below it. */
  corner: Point;
  gutters: Gutter[];
}

/** Names inside a plot, how they are written, and the pixels that they take along y. */
interface Gutter {
  at: number;
  axis: Axis;
  font: number;
  upright: boolean;
  stride: number;
  size: number;
}
