// The base of the views that show one node of a run, and follow the address with no round trip.
/* global element, View, Runner, Edits, Neighbourhood, Chore, changeOf, accuracyText, shortened */
/* exported NodeView, Subject */

// What the address asks for, as far as the run has it.
class Subject {
  constructor(stage, runner) {
    const { facts } = runner;
    const number = (name, most) =>
      stage.value(name) >= 1 && stage.value(name) <= most ? Math.floor(stage.value(name)) : undefined;
    const layer = number("layer", facts.heads.length) ?? 1;
    const heads = facts.heads[layer - 1];
    const usualHead = stage.value("head") === "mean" && facts.takesMean ? "mean" : facts.usualHead;
    const epoch =
      runner.parts.snapshots && stage.value("epoch") !== undefined
        ? facts.epochs.indexOf(Number(stage.value("epoch")))
        : -1;
    const wantedK = stage.value("k") === "none" ? Infinity : number("k", Infinity);
    const k = (facts.hasScores && (runner.network || facts.cutsToK) && epoch < 0 && wantedK) || runner.ownK;
    const edits = Edits.in(stage.query);
    const trace = epoch < 0 ? runner.trace(edits, k) : runner.snapshot(epoch);
    const asked = stage
      .nodes(facts.nodes)
      .map((id) => trace.nodes.places.get(id))
      .filter((n) => n !== undefined);
    const places = (asked.length ? asked : facts.nodes.map((id) => trace.nodes.places.get(id))).filter(
      (n) => trace.edges.isComplete[n],
    );
    Object.assign(this, {
      stage,
      runner,
      facts,
      trace,
      edits,
      k,
      layer,
      heads,
      epoch,
      places,
      nodes: trace.nodes,
      node: places[0],
      head: heads === 1 ? 1 : epoch < 0 ? (number("head", heads) ?? usualHead) : "mean",
      hops: number("hops", 2) ?? 1,
      showsAll: stage.value("all") === "true",
      isHidden: stage.value("hide") === "true",
      isEdited: Boolean(runner.network) && epoch < 0 && trace !== runner.base,
    });
  }

  // The part that Python's trace of this layer comes in, if it is needed.
  get layerPart() {
    const { parts } = this.runner;
    return this.epoch < 0 ? parts.layers?.[this.layer - 1] : parts.snapshots[this.layer - 1];
  }

  get id() {
    return this.nodes.ids[this.node];
  }

  get hood() {
    return (this.ownHood ??= this.hoodOf(this.node));
  }

  get chosen() {
    return this.hood.chosen(this.stage.value("source"));
  }

  // It changes whenever what is drawn of the first node would.
  get key() {
    return [
      this.trace.key,
      this.places,
      this.layer,
      this.head,
      this.chosen?.source,
      this.isHidden,
      this.showsAll,
      this.hops,
    ].join();
  }

  // The node's weights by source, and its prediction, before the address's K and edits.
  get before() {
    const { runner, facts, node, layer, head } = this;
    if (!this.isEdited)
      return this.isFromPython(facts.before) && this.epoch < 0
        ? { ...facts.before, weights: new Map(facts.before.weights) }
        : null;
    if (this.nodes.isNew(node) || !runner.base.isReady) return null;
    const { all } = new Neighbourhood(runner.base, node, layer, head);
    return {
      weights: new Map(all.map(({ source, weight }) => [this.nodes.ids[source], weight])),
      likeliest: runner.base.likeliest(node),
    };
  }

  get caption() {
    const { layer, head, heads, k, epoch, facts } = this;
    const which = heads === 1 ? "one head" : head === "mean" ? `mean of ${heads} heads` : `head ${head}`;
    if (epoch >= 0) return `Layer ${layer}, ${which}, after epoch ${facts.epochs[epoch]}`;
    const hasK = k < Infinity && this.hood.attention.scores;
    const text = `Layer ${layer}, ${which}${hasK ? `, K=${k}` : ""}${hasK && head === "mean" ? " in each" : ""}`;
    const isStale = facts.cutsToK && !this.trace.outcome;
    return isStale ? `${text}. The model did not run again, so there is no prediction.` : text;
  }

  hoodOf(node) {
    return new Neighbourhood(this.trace, node, this.layer, this.epoch < 0 ? this.head : 1);
  }

  // Whether something that Python worked out is about this very node, layer and head.
  isFromPython(answer) {
    return answer?.node === this.id && answer.layer === this.layer && answer.head === this.head;
  }

  // An edge's source as a sentence names it.
  name({ source }, most = 60) {
    return source === this.node ? "itself" : `“${shortened(this.nodes.label(source), most)}”`;
  }

  // The change that makes an edit, and keeps this node on show.
  changeTo(edits) {
    return `${edits.change}&${changeOf({ node: this.places.map((n) => this.nodes.ids[n]) })}`;
  }

  // The change that cuts the edge from a source, or adds it. As analysis/edits.py spells a link.
  toggleLink(source) {
    const { node, nodes, facts } = this;
    const ends =
      { forward: [source, node], reverse: [node, source] }[facts.direction] ?? [source, node].sort((a, b) => a - b);
    const verb = this.hood.all.some((edge) => edge.source === source) ? "cut" : "add";
    return this.changeTo(this.edits.plus(verb, ...ends.map((n) => nodes.ids[n])));
  }

  // Draws the first node, or another of those chosen.
  drawOn(picture, look = {}, node = this.node) {
    const { nodes, chosen, isHidden, facts } = this;
    if (node !== this.node) return picture.show(this.hoodOf(node).describe(this.hops), { isHidden, ...look });
    const cut =
      facts.canEditLinks && this.epoch < 0 && !this.edits.isFull ? (id) => this.toggleLink(nodes.places.get(id)) : null;
    picture.show(this.hood.describe(this.hops, chosen), {
      chosen: nodes.ids[chosen?.source],
      isHidden,
      before: this.before?.weights,
      cut,
      ...look,
    });
  }
}

// A subclass has `show(subject)`.
class NodeView extends View {
  constructor(root, stage) {
    super(root, stage);
    this.chores = new Map();
    this.working = element("span", root, { hidden: true });
    this.lifetime.signal.addEventListener("abort", () => this.chores.forEach((chore) => chore.cancel()));
  }

  follow() {
    const { stage } = this;
    const runner = Runner.of(stage, this.block);
    const subject = runner && new Subject(stage, runner);
    this.wanted = new Set();
    const isReady = Boolean(subject) && this.prepare(subject);
    this.root.ariaBusy = !isReady;
    if (isReady) {
      this.subject = subject;
      this.show(subject);
      this.writeCaption(subject);
    }
    for (const [name, chore] of this.chores) {
      if (this.wanted.has(name) || chore.isDone) continue;
      chore.cancel();
      this.chores.delete(name);
    }
    this.working.ariaBusy = [...this.chores.values()].some((chore) => !chore.isDone);
  }

  prepare(subject) {
    const { stage } = this;
    const { trace, layerPart, runner, layer, places, nodes } = subject;
    if (!places.length) {
      if (!stage.host.hasPython) stage.answer(`This page does not hold the edges of that ${nodes.noun}.`);
      return false;
    }
    if (layerPart && !stage.part(layerPart)) return false;
    stage.prefetch([runner.parts.layers?.[layer], runner.parts.layers?.[layer - 2]]);
    return trace.isReady || this.isWhole(trace);
  }

  isWhole(trace) {
    if (!trace.isWhole) this.later("whole", trace.key, () => trace.complete());
    return trace.isWhole;
  }

  // What a generator returns, or undefined while it runs in the background. A new key starts it anew.
  later(name, key, steps) {
    this.wanted.add(name);
    if (this.chores.get(name)?.key !== key) {
      this.chores.get(name)?.cancel();
      this.chores.set(name, Object.assign(new Chore(steps(), () => this.follow()), { key }));
    }
    return this.chores.get(name).value;
  }

  // Undefined until it is known, and NaN or null where there is none.
  accuracy({ trace, facts, isEdited, epoch, node }) {
    if (epoch >= 0 || !trace.likeliest(node).length) return null;
    return isEdited ? this.later("accuracy", trace.key, () => trace.accuracy()) : facts.accuracy;
  }

  writeCaption(subject) {
    const accuracy = this.accuracy(subject);
    const figure =
      accuracy === undefined ? "…" : Number.isFinite(accuracy) && accuracyText(accuracy, subject.facts.valNodes);
    this.stage.caption(
      [subject.runner.name(subject.trace), figure && `validation accuracy ${figure}`].filter(Boolean).join(" · "),
    );
  }
}
