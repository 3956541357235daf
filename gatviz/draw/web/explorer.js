// The explorer. It has a run's edges and scores, and follows node, layer, head, K and epoch itself.
/* global element, VIEWS, View, Nodes, GraphMap, Neighbourhood, attend, attentionInk, keepingFocus */
/* global writeCard, writeFan, writeWhy, fixed, percent, counted, worded, shortened, listed */

const [DOZEN, EDGES_EACH, MAX_ROWS] = [12, 5, 200];

VIEWS.Explorer = class extends View {
  start() {
    this.fans = element("div", this.root, { className: "fans" });
    this.side = element("div", this.root, { className: "side" });
    this.why = element("div", this.side, { className: "why" });
    const sizes = new ResizeObserver(() => (this.whyHeight = this.why.offsetHeight));
    sizes.observe(this.why);
    this.lifetime.signal.addEventListener("abort", () => sizes.disconnect());
    this.map = new GraphMap(this.root, this, () => this.stage.nodes(this.block.facts.nodes));
    this.root.append(this.map.scene.legend);
    // On a phone, the answer to a tap lies below the list.
    const showWhy = () => this.why.scrollIntoView({ block: "nearest", behavior: "smooth" });
    this.fans.addEventListener("click", ({ target }) => target.closest("[data-go^=source]") && setTimeout(showWhy));
  }

  arrange({ aside }) {
    this.why.hidden = Boolean(aside);
    this.fill([aside], this.side);
    this.root.classList.toggle("editing", Boolean(this.side.querySelector(".edits")));
  }

  // What the address asks for, as far as this run has it.
  wanted() {
    const { stage } = this;
    const { facts, parts } = this.block;
    const number = (name, most) => (stage.value(name) >= 1 && stage.value(name) <= most ? Math.floor(stage.value(name)) : undefined);
    const layer = number("layer", facts.heads.length) ?? facts.layer;
    const heads = facts.heads[layer - 1];
    const usual = stage.value("head") === "mean" ? "mean" : facts.usualHead;
    const snapshot = parts.snapshots && stage.value("epoch") !== undefined ? facts.epochs.indexOf(Number(stage.value("epoch"))) : -1;
    const k = stage.value("k") === "none" ? Infinity : number("k", Infinity);
    return {
      ids: stage.nodes(facts.nodes), source: stage.value("source"), layer, heads, snapshot,
      head: heads === 1 ? 1 : (number("head", heads) ?? usual),
      k: k ?? (facts.isRecorded ? undefined : (facts.trainedK ?? Infinity)),
      hops: number("hops", 2) ?? 1, showsAll: stage.value("all") === "true",
    };
  }

  follow() {
    const { stage } = this;
    const { parts } = this.block;
    const want = this.wanted();
    const source = want.snapshot < 0 ? parts.layers[want.layer - 1] : parts.snapshots[want.layer - 1];
    const [nodes, edges] = [Nodes.of(stage.part(parts.graph)), stage.part(parts.edges)];
    const places = want.ids.map((id) => nodes.places.get(id)).filter((n) => edges.isComplete[n]);
    this.root.classList.toggle("large-map", stage.value("map") === "true");
    this.root.ariaBusy = !stage.part(source) || !places.length;
    if (!places.length && !stage.host.hasPython) stage.answer(this.block.sentences.notIncluded);
    if (!stage.part(source) || !places.length) return;
    stage.prefetch([parts.layers[want.layer], parts.layers[want.layer - 2]]);

    const key = [source, want.head, want.k, want.snapshot].join();
    if (key !== this.attention?.key) this.attention = { key, ...this.attend(stage.part(source), edges, want) };
    const hoods = places.map((n) => new Neighbourhood(nodes, edges, n, this.attention));
    const chosen = hoods[0].chosen(want.source);
    if (this.changed(key, want, parts.outcome, this.isExact(want), this.why.hidden)) {
      keepingFocus(this.fans, () => this.writeFans(hoods, chosen, want));
    }
    stage.answer(hoods.length > 1 ? this.describeSeveral(hoods) : this.describe(hoods[0], want));
    if (!this.why.hidden) this.writeWhy(hoods[0], chosen, want);
    this.attention.ink ??= attentionInk(key, this.attention, edges);
    this.map.show(parts, want.ids, { colour: stage.value("colour"), ink: this.attention.ink });
  }

  attend(part, edges, { head, k, snapshot }) {
    if (snapshot < 0) return attend(part, edges, head, k, this.block.facts.renormalize);
    const weights = part.weights.subarray(snapshot * edges.source.length, (snapshot + 1) * edges.source.length);
    return { weights, kept: Uint8Array.from(weights, (weight) => weight > 0) };
  }

  // Whether the scores came from a pass with this very K. Another K changes later layers' inputs.
  isExact({ k }) {
    return this.block.facts.isRecorded ? k === undefined : k === (this.block.facts.k ?? Infinity);
  }

  writeFans(hoods, chosen, want) {
    const { parts, sentences } = this.block;
    const { layer, head, hops, snapshot, showsAll } = want;
    const showsScores = head !== "mean" && Boolean(this.attention.scoreOf);
    const isAlone = hoods.length === 1;
    const boxes = new DocumentFragment(); // so that the page's styles meet one change, not hundreds
    this.fans.classList.toggle("several", !isAlone);
    for (const hood of hoods) {
      const box = element("section", boxes);
      const card = writeCard(box, hood.nodes, hood.node, this.stage.part(parts.outcome), this.isExact(want) && snapshot < 0);
      const words = hood.nodes.hasWords ? hood.nodes.wordsOf(hood.node) : [];
      if (isAlone && words.length) element("p", card, { className: "words faint", textContent: `Words: ${words.join(", ")}`, title: words.join(", ") });
      const most = showsAll ? MAX_ROWS : isAlone ? DOZEN : EDGES_EACH;
      writeFan(box, hood, { chosen: isAlone && !this.why.hidden ? chosen : null, most, hops, showsScores, caption: this.caption(want) });
      if (showsAll && hood.all.length > DOZEN + 1) element("button", box, { className: "plain unsaved", textContent: "Show only the strongest" }).dataset.go = "all=";
      if (!this.isExact(want) && layer > 1 && snapshot < 0) element("p", box, { className: "faint provisional", textContent: sentences.provisional });
    }
    this.fans.replaceChildren(boxes);
  }

  caption({ layer, head, heads, k, snapshot }) {
    const { facts, parts } = this.block;
    const mean = heads > 1 ? `mean of ${heads} heads` : "one head";
    if (snapshot >= 0) return `Layer ${layer}, ${mean}, epoch ${facts.epochs[snapshot]}, K as trained`;
    const hasK = k < Infinity && this.stage.part(parts.layers[layer - 1]).scores;
    return `Layer ${layer}, ${head === "mean" || heads === 1 ? mean : `head ${head}`}${hasK ? `, K=${k}` : ""}${hasK && head === "mean" ? " in each" : ""}`;
  }

  describe(hood, want) {
    const { sentences, facts, parts } = this.block;
    const { all, kept, nodes, uniform } = hood;
    if (!all.length) return sentences.nothing;
    const name = (edge) => (edge.isLoop ? "itself" : `“${shortened(nodes.label(edge.source), 60)}”`);
    const other = all.find((edge) => !edge.isLoop);
    const dropped = all.filter((edge) => !edge.isKept);
    const added = all.filter((edge) => edge.isAdded);
    const isOtherClass = ({ source }) => nodes.labels[source] >= 0 && nodes.labels[source] !== nodes.labels[hood.node];
    const values = {
      edges: counted(all.length, "edge"), kept: kept.length, k: want.k, uniform: fixed(uniform), best: name(all[0]),
      weight: fixed(all[0].weight), times: fixed(all[0].weight / uniform, 1), next: other && name(other), nextWeight: other && fixed(other.weight),
      dropped: dropped.length, foreign: dropped.filter(isOtherClass).length, added: counted(added.length, "false link"),
      addedShare: percent(added.reduce((sum, edge) => sum + edge.weight, 0), 0), addedUniform: percent(added.length * uniform, 0),
    };
    const said = [];
    if (want.snapshot < 0 && !this.stage.part(parts.layers[want.layer - 1]).scores) said.push("fixed");
    else if (facts.leadsWithK && !dropped.length && all.length <= (want.k ?? Infinity)) said.push("losesNone");
    else if (facts.leadsWithK) said.push(kept.length > want.k ? "headsKeep" : "keeps", dropped.length && nodes.labels[hood.node] >= 0 && "dropped");
    else if (all.length === 1) said.push("only");
    else if (all[0].weight - all.at(-1).weight < 0.2 * uniform) said.push("even");
    else said.push(all[0].isLoop && other.isKept ? "selfFirst" : "most");
    if (added.length && said[0] !== "fixed") said.push("added");
    return said.filter(Boolean).map((kind) => worded(sentences[kind], values)).join(" ");
  }

  describeSeveral(hoods) {
    const [{ nodes, kept }] = hoods;
    const shared = kept.map(({ source }) => source).filter((n) => hoods.every((hood) => hood.kept.some(({ source }) => source === n)));
    const names = shared.slice(0, 2).map((n) => `“${shortened(nodes.label(n), 50)}”`);
    if (shared.length > 2) names.push(`${shared.length - 2} more`);
    return worded(this.block.sentences[shared.length ? "shared" : "noneShared"], { nodes: hoods.length, names: listed(names) });
  }

  writeWhy(hood, edge, { layer, head, snapshot }) {
    const { facts, sentences } = this.block;
    let reason = facts.whyNot;
    if (!reason && snapshot >= 0) reason = sentences.notInReplay;
    const offersLayer = !reason && layer > 1;
    if (offersLayer) reason = worded(sentences.notLayer1, { layer });
    const split = edge && !reason ? this.splitOf(hood, edge, head) : null;
    const said = JSON.stringify([this.shown, split, reason]);
    if (said === this.said) return;
    this.said = said;
    // Its words are on their way. Were it to shrink meanwhile, the map below would jump twice.
    const isAwaited = edge && !reason && !split;
    this.why.style.minHeight = isAwaited ? `${this.whyHeight}px` : "";
    keepingFocus(this.why, () => {
      this.why.replaceChildren();
      if (edge) writeWhy(this.why, hood, edge, { split, reason, offersLayer, sentences });
    });
  }

  // From Python for this node and head; without Python, the strongest words for the mean of heads.
  splitOf({ nodes, node }, edge, head) {
    const { facts, parts } = this.block;
    const { why } = facts;
    if (!parts.words) return why?.node === nodes.ids[node] && why.head === head ? why.edges[nodes.ids[edge.source]] : null;
    const table = this.stage.part(parts.words);
    if (!table) return null;
    const cells = Array.from({ length: table.width }, (_, n) => edge.row * table.width + n).filter((n) => table.features[n] >= 0);
    const share = (cut) => (cut + Math.sign(cut) / 2) / 1000; // mid-way, so that it rounds as the exact one does
    return { words: cells.map((n) => [table.names[table.features[n]], share(table.thousandths[n])]) };
  }
};
