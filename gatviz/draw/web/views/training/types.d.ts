/** A measure's epochs, and then its values for the training nodes and for the validation nodes. */
export type Curve = [number[], (number | null)[], (number | null)[]];

/** One run, as screens/training/lanes.py sends it. A run without frames has no epochs, and no parts. */
export interface Lane {
  title: string;
  valNodes: number;
  curves: { loss: Curve; accuracy: Curve; share?: Curve };
  /** The epochs that have a frame. */
  epochs: number[];
  /** What its frames leave out, or "". */
  note: string;
  layer: number;
  corners: [number, number][];
  graph: string;
  edges: string;
  weights: string;
  /** A run of an earlier release has none. */
  points: string | null;
}

/** The part `points`. There are T frames and n nodes. */
export interface Points {
  /** [n] each point's node. */
  nodes: Int32Array;
  /** [T, n, 2] from 0 to 255. */
  xy: Uint8Array;
  /** [T, n] the likeliest class, and its probability in percent. */
  likeliest: Int16Array;
  percents: Uint8Array;
}
