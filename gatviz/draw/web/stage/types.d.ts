// What Python sends to the page, and what a host must offer to the Stage.

/** A block of draw/blocks.py. `isStale` marks one that stays on show while the next is worked out. */
export interface Block {
  kind: string;
  isStale?: boolean;
}

/** The props of the view of a block that has these fields. */
export type Props<Fields = object> = { block: Block & Fields };

/** `Page.as_json` in screens/page.py. */
export interface Page {
  query: string;
  view: string;
  at: string;
  question: string;
  drawn: string;
  is_presenting: boolean;
  masks_itself: boolean;
  /** Parameters whose change makes no entry in the browser's history. */
  minor: string[];
  /** Parameters that the page follows without Python. */
  in_browser: string[];
  /** Parts without which the page cannot be drawn. */
  needed: string[];
  pages: Block | null;
  views: Block | null;
  finders: Block;
  tools: Block;
  lesson: (Block & Partial<LessonCard & Story>) | null;
  notices: Block;
  answer: Block;
  controls: (Block & { blocks: Control[] }) | null;
  body: (Block & { parts?: Parts }) | null;
  sections: Block & { blocks: (Block & { name: string; body: Block })[] };
}

/** Any block in the row of controls. */
export type Control = Block & { label?: string; seconds_a_stop?: number; blocks?: Control[] };

/** `ask` and `say` are HTML, which lessons/text.py has escaped. */
export interface LessonCard {
  title: string;
  ask: string;
  say: string;
  remark: string;
  buttons: Block;
  here: string;
  usual: Record<string, string>;
  onward: string;
  back: string;
  controls: string[];
  guesses: string[];
  right: number | null;
}

/** lessons/story.py. */
export interface Story {
  title: string;
  steps: {
    heading: string;
    html: string[];
    remark: string;
    controls: string[];
    change: string;
    view: string;
    has_new_figure: boolean;
  }[];
  leave: Record<string, string>;
  home: string;
}

export interface Message {
  change?: string;
  /** Whether the page has drawn the change already, so that Python need not hurry. */
  isDrawn?: boolean;
  action?: string[];
}

export interface Host {
  hasPython: boolean;
  prefetches: boolean;
  loadPlotly(): Promise<unknown>;
  href(query: URLSearchParams): string;
  /** Puts a query in the address bar. */
  write(query: URLSearchParams, isNewEntry: boolean): void;
  /** Leads to `stage.show(page)`. */
  send(message: Message): void;
  /** Leads to `stage.receive(parts)`. */
  fetch(names: string[]): void;
  /** In a host that lacks some pages: returns the change, another that it can show instead, or null. */
  reachable?(change: string): string | null;
}

/** The names of a run's parts. draw/graphs.py makes them. */
export interface Parts {
  graph: string;
  edges: string;
  outcome: string;
  /** These two come with a run that the page runs itself. */
  parameters?: string;
  features?: string;
  /** These two come with any other run. */
  layers?: string[];
  vectors?: string;
  /** Home adds the chosen node's outputs for such a run. */
  outputs?: string;
  rival?: Parts;
  /** Margins: the untrained parameters, or else one node's scores before training and after. */
  initial?: string | null;
  samples?: string;
}

export type Head = number | "mean";
/** A class and its probability. */
export type Guess = [number, number];

/** `network_settings` in draw/networks.py. */
export interface NetworkSettings {
  scoring: string;
  activation: "elu" | "relu";
  norm: "none" | "pair" | "layer";
  residual: boolean;
  initial_residual: number;
  score_clip: number | null;
  layers: { heads: number; channels: number; concat: boolean }[];
}

/** One step of screens/equations.py. Each line is MathML, and the condition under which it is shown. */
export interface Step {
  title: string;
  role: string;
  lines: [string, string][];
}

/** `KEffect` in analysis/top_k.py. */
export type Effect = Record<"edges_kept" | "nodes_affected" | "within_class" | "added_removed", number>;

export type Loss = "class" | "graph";

/** `_facts` in screens/margins. The equations are MathML. */
export interface MarginFacts extends Record<"sizes" | "usualSizes" | "weights", Record<Loss, number>> {
  hinge: string[];
  total: string;
}

/** `Facts` in draw/facts.py, which says what each one means. */
export interface Facts {
  name: string;
  model: string;
  accuracy: number | null;
  valNodes: number;
  edited: Record<string, number | number[][]>;
  heads: number[];
  features: number;
  k: number | null;
  trainedK: number | null;
  wasTrainedHere: boolean;
  hasScores: boolean;
  renormalize: boolean;
  direction: "both" | "forward" | "reverse";
  hasWords: boolean;
  canWrite: boolean;
  whyNoSplit: string;
  network?: NetworkSettings;
  equations?: Step[];
  nodes: string[];
  usualHead: Head;
  takesMean: boolean;
  cutsToK: boolean;
  isLive: boolean;
  canEditLinks: boolean;
  canDropHeads: boolean;
  before?: {
    node: string;
    layer: number;
    head: Head;
    weights: [string, number][];
    likeliest: Guess[];
    accuracy: number;
  };
  examples?: { label: string; title: string; text: string }[];
  rival?: Facts;
  change?: string;
  scales?: number[];
  destinations?: string[];
  losses?: Record<number, number[]>;
  leadsWithK?: boolean;
  dropout?: { rate: number; isUsed: boolean };
  margins?: MarginFacts;
  effect?: Effect;
}

/** One edge into a node, as `Neighbourhood` lists it. */
export interface Edge {
  row: number;
  source: number;
  isLoop: boolean;
  origin: number;
  weight: number;
  score: number;
  isKept: boolean;
  isCut?: boolean;
}

/** A run as a view reads it. network/trace.js has one kind for each way of computing it. */
export interface Trace {
  key: string;
  nodes: Nodes;
  edges: any;
  /** Each node's part of the split. */
  split: Uint8Array;
  k: number | undefined;
  /** Texts such as "1,3", for head 3 of layer 1. */
  droppedHeads: Set<string>;
  /** Whether one node can be asked for at once, and whether every node can. */
  isReady: boolean;
  isWhole: boolean;
  /** These two are there if the page runs the network itself. */
  pass: any;
  network: any;
  /** Python's predictions, if they hold for this trace. */
  outcome?: any;
  attention(layer: number, node: number): any;
  likeliest(node: number): Guess[];
  rootShares(layer: number, node: number): ArrayLike<number> | undefined;
  complete(): Generator<unknown, void>;
  accuracy(): Generator<unknown, number>;
}

// The scripts that begin with @ts-nocheck declare no fields, so any field of theirs is accepted.
type Untyped<Instance> = Instance & Record<string, any>;
export type Nodes = Untyped<import("../network/nodes.js").Nodes> & { ids: string[]; labels: Int32Array };
export type Picture = Untyped<import("../picture/picture.js").Picture>;
export type GraphMap = Untyped<import("../map/map.js").GraphMap>;
export type Runner = Untyped<Omit<import("../network/trace.js").Runner, "once">> & {
  once(edits: import("../network/edits.js").Edits, k: number): Generator<unknown, Trace>;
};
export type Neighbourhood = Untyped<Omit<import("../network/neighbourhood.js").Neighbourhood, "all" | "kept">> & {
  all: Edge[];
  kept: Edge[];
  attention: any;
  head: Head;
};
