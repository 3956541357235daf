// The Playground's values. A node goes by its letter everywhere.

import type { Step } from "../../stage/types.js";

export type Point = number[];

/** `Playground` in screens/playground/__init__.py. */
export interface Setup {
  scenes: Scene[];
  defaults: string;
  grammar: Record<string, { pattern: string; meaning: string }>;
  scorings: Record<string, { title: string; parameters: string[]; steps: Step[] }>;
  colours: string[];
}

/** screens/playground/scenes.toml says what these mean. */
export interface Scene {
  name: string;
  title: string;
  about: string;
  board: string;
  goals: { check: string; task: string; hint: string; solution: string; learnt: string; panels: string[] }[];
}

export interface Node {
  features: Point;
  /** Its class, 1 or 2. */
  label: number;
  /** Where the graph draws it, from 0 to 99 each way. */
  place: Point;
}

export interface Board {
  nodes: Record<string, Node>;
  /** Pairs of letters, such as "AB". */
  links: string[];
  /** By the layer's names for them. A matrix is listed row by row, as in z = W h. */
  parameters: Record<string, number[]>;
  scoring: string;
  k: string;
  softmax: string;
  attend: string;
  /** How often the layer is applied. It lies between two whole numbers while it plays. */
  layers: number;
  target: string;
  source: string;
}

/** One application of the layer. */
export interface Layer {
  input: Record<string, Point>;
  /** W h, and W′ h. */
  messages: Record<string, Point>;
  queries: Record<string, Point>;
  /** By target, and then by source. */
  edges: Record<string, Record<string, { score: number; weight: number; isKept: boolean }>>;
  output: Record<string, Point>;
}

export type Editor = ReturnType<typeof import("./editor.js").useEditor>;

/** What each panel of the page is given. `layer` is the last of `layers`. */
export interface PanelProps {
  setup: Setup;
  editor: Editor;
  board: Board;
  layers: Layer[];
  layer: Layer;
  /** Whether the class is predicting the answer, so that no weight may show. */
  isHidden: boolean;
}
