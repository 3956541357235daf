// What a view of one node shows: the run, node, layer, head, K and edits that the address asks for.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Edge, Facts, Guess, Head, Neighbourhood as Edges, Nodes, Parts, Trace } from "../stage/types.js" */

import { shortened } from "../format.js";
import { changeOf } from "../stage/address.js";
import { Edits } from "./edits.js";
import { Neighbourhood } from "./neighbourhood.js";
import { Runner } from "./trace.js";
import { Vectors } from "./vectors.js";

export class Subject {
  /** @type {Edges | undefined} */
  #neighbourhood;

  /**
   * Returns undefined until the run's parts have come.
   * @param {Stage} stage
   * @param {{parts: Parts, facts: Facts}} block
   */
  static of(stage, block) {
    const runner = Runner.of(stage, block);
    return runner && new Subject(stage, runner, block);
  }

  /**
   * A value that the run does not have, such as layer 9 of 2, gives way to the usual one.
   * @param {Stage} stage
   * @param {import("../stage/types.js").Runner} runner
   * @param {{parts: Parts, facts: Facts}} block
   */
  constructor(stage, runner, { parts, facts }) {
    /** @type {(name: string, most: number) => number | undefined} */
    const number = (name, most) => {
      const value = Number(stage.value(name));
      return value >= 1 && value <= most ? Math.floor(value) : undefined;
    };
    this.stage = stage;
    this.runner = runner;
    this.parts = parts;
    this.facts = facts;
    this.layer = number("layer", facts.heads.length) ?? 1;
    this.heads = facts.heads[this.layer - 1];
    const usualHead = stage.value("head") === "mean" && facts.takesMean ? "mean" : facts.usualHead;
    /** @type {Head} */
    this.head = this.heads === 1 ? 1 : (number("head", this.heads) ?? usualHead);
    const wantedK = stage.value("k") === "none" ? Infinity : number("k", Infinity);
    const canMoveK = facts.hasScores && (runner.network || facts.cutsToK);
    /** @type {number} It is Infinity if every edge is kept. */
    this.k = (canMoveK && wantedK) || runner.ownK;
    this.edits = Edits.in(stage.query);
    /** @type {Trace} */
    this.trace = runner.trace(this.edits, this.k);
    /** @type {Nodes} */
    this.nodes = this.trace.nodes;
    /** @type {(ids: string[]) => number[]} */
    const placesOf = (ids) => ids.map((id) => this.nodes.places.get(id)).filter((n) => n !== undefined);
    const asked = placesOf(stage.nodes(facts.nodes));
    /** The chosen nodes, as far as the page holds their edges. */
    this.places = (asked.length ? asked : placesOf(facts.nodes)).filter((n) => this.trace.edges.isComplete[n]);
    this.node = this.places[0];
    this.hops = number("hops", 2) ?? 1;
    this.showsAll = stage.value("all") === "true";
    this.isHidden = stage.value("hide") === "true";
    /** Whether the page itself has applied a K or an edit. */
    this.isEdited = Boolean(runner.network) && this.trace !== runner.base;
  }

  /** The part in which Python's trace of this layer comes, if the page needs that. */
  get layerPart() {
    return this.parts.layers?.[this.layer - 1];
  }

  /** @returns {string} */
  get id() {
    return this.nodes.ids[this.node];
  }

  /** @returns {Edges} */
  get neighbourhood() {
    return (this.#neighbourhood ??= this.neighbourhoodOf(this.node));
  }

  /** @returns {Edge | undefined} */
  get chosen() {
    return this.neighbourhood.chosen(this.stage.value("source"));
  }

  /** @returns {string[]} the node's words, without those that an edit has switched off */
  get words() {
    return this.edits.wordsOf(this.id, this.nodes.wordsOf(this.node));
  }

  /** The vectors around the node. They are undefined until Python has sent those of a large run. */
  get vectors() {
    const { trace, layer, node, facts } = this;
    if (trace.pass) return Vectors.fromPass(trace, layer, node);
    const part = this.stage.part(this.parts.vectors);
    const isRight = facts.network && part?.id === this.id && part.layer === layer;
    return isRight && facts.network ? Vectors.fromPart(facts.network, part, node) : undefined;
  }

  /** A text that changes whenever the picture of the chosen nodes would. */
  get key() {
    const { trace, places, layer, head, chosen, isHidden, hops } = this;
    return [trace.key, places, layer, head, chosen?.source, isHidden, hops, Boolean(this.facts.before)].join();
  }

  /**
   * The node's weights by the source's id, and its prediction, before the address's K and edits.
   * @returns {{weights: Map<string, number>, likeliest: Guess[]} | undefined}
   */
  get before() {
    const { runner, node, layer, head } = this;
    if (!this.isEdited) {
      const { before } = this.facts;
      const isRight = before?.node === this.id && before.layer === layer && before.head === head;
      return isRight ? { ...before, weights: new Map(before.weights) } : undefined;
    }
    if (this.nodes.isNew(node) || !runner.base.isReady) return undefined;
    const { all } = /** @type {Edges} */ (new Neighbourhood(runner.base, node, layer, head));
    return {
      weights: new Map(all.map(({ source, weight }) => [this.nodes.ids[source], weight])),
      likeliest: runner.base.likeliest(node),
    };
  }

  get caption() {
    const { layer, head, heads, k, facts } = this;
    const which = heads === 1 ? "one head" : head === "mean" ? `mean of ${heads} heads` : `head ${head}`;
    const hasK = k < Infinity && this.neighbourhood.attention.scores;
    const text = `Layer ${layer}, ${which}${hasK ? `, K=${k}` : ""}${hasK && head === "mean" ? " in each" : ""}`;
    const isStale = facts.cutsToK && !this.trace.outcome;
    return isStale ? `${text}. The model did not run again, so there is no prediction.` : text;
  }

  /**
   * @param {number} node
   * @param {Head} [head]
   */
  neighbourhoodOf(node, head = this.head) {
    return /** @type {Edges} */ (new Neighbourhood(this.trace, node, this.layer, head));
  }

  /**
   * Returns an edge's source as a sentence names it.
   * @param {{source: number}} edge
   * @param {number} [most] characters
   */
  name({ source }, most = 60) {
    return source === this.node ? "itself" : `“${shortened(this.nodes.label(source), most)}”`;
  }

  /**
   * Returns the change that leads to these edits, and keeps the chosen nodes on show.
   * @param {Edits} edits
   */
  changeTo(edits) {
    return `${edits.change}&${changeOf({ node: this.places.map((n) => this.nodes.ids[n]) })}`;
  }

  /**
   * Returns the change that cuts the edge from a source, or adds it. Its ends are in Python's order.
   * @param {number} source
   */
  toggleLink(source) {
    const { node, nodes, facts } = this;
    const ends = { forward: [source, node], reverse: [node, source], both: [source, node].sort((a, b) => a - b) };
    const verb = this.neighbourhood.all.some((edge) => edge.source === source) ? "cut" : "add";
    return this.changeTo(this.edits.plus(verb, ...ends[facts.direction].map((n) => nodes.ids[n])));
  }

  /**
   * Adds a link from the node with this id, unless there is one, and chooses that edge.
   * @param {string} id
   */
  addLink(id) {
    const source = this.nodes.places.get(id);
    const isNew = !this.neighbourhood.all.some((edge) => edge.source === source);
    if (this.facts.canEditLinks && isNew) this.stage.go(`${this.toggleLink(source)}&${changeOf({ source: id })}`);
  }
}
