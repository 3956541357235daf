// One node through the network: its features, its neighbours' weights in each layer, its class.
/* global element, VIEWS, View, Nodes, Neighbourhood, dot, changeOf, keepingFocus, spread, barScale */
/* global writeCard, writeBar, fixed, percent, counted, worded, shortened */

const [FLOW_EDGES, FLOW_WORDS, FLOW_CLASSES] = [7, 14, 3];

VIEWS.Flow = class extends View {
  follow() {
    const { parts, facts } = this.block;
    const [graph, edges, outcome, means] = [parts.graph, parts.edges, parts.outcome, parts.means].map((name) => this.stage.part(name));
    const nodes = Nodes.of(graph);
    const node = nodes.places.get(this.stage.nodes(facts.nodes)[0]);
    this.root.ariaBusy = !edges.isComplete[node];
    if (!edges.isComplete[node] || !this.changed(parts, node)) return;
    keepingFocus(this.root, () => {
      this.root.replaceChildren();
      writeCard(this.root, nodes, node, outcome, false);
      this.writeFeatures(nodes, node);
      this.writeLayers(nodes, edges, node, means);
      if (outcome.width) this.writeClasses(nodes, node, outcome);
    });
  }

  // A numbered box whose heading opens the view that explains it.
  step(name, nodes, node) {
    const box = element("section", this.root, { className: name });
    const heading = element("button", box, { className: "step", textContent: this.block.sentences[name] });
    heading.dataset.go = `${this.block.facts.links[name]}&${changeOf({ node: nodes.ids[node] })}`;
    return box;
  }

  writeFeatures(nodes, node) {
    const words = nodes.wordsOf(node);
    const list = element("p", this.step("features", nodes, node), { className: "chips" });
    for (const word of words.slice(0, FLOW_WORDS)) element("span", list, { className: "chip", textContent: shortened(word, 24) });
    if (words.length > FLOW_WORDS) element("span", list, { className: "faint", textContent: "and more" });
    if (!words.length) element("span", list, { className: "faint", textContent: this.block.sentences.unnamed });
  }

  writeLayers(nodes, edges, node, means) {
    const { layers, links } = this.block.facts;
    const size = edges.source.length;
    const byLayer = layers.map((_, n) => means.weights.subarray(n * size, (n + 1) * size));
    const strongest = byLayer.reduce((most, weights) => most.map((weight, e) => Math.max(weight, weights[e])));
    const hood = new Neighbourhood(nodes, edges, node, { weights: strongest });
    const box = this.step("layers", nodes, node);
    if (!hood.all.length) return element("p", box, { className: "faint", textContent: this.block.sentences.nothing });
    const shown = hood.shown(FLOW_EDGES);
    const top = barScale(hood.all.length, hood.all[0].weight);
    const table = element("table", element("div", box, { className: "body" }), { className: "columns" });
    table.style.setProperty("--columns", layers.length);
    const open = (parameters) => `${links.layers}&${changeOf({ node: nodes.ids[node], ...parameters })}`;
    const head = element("tr", table);
    element("th", head, { className: "faint", textContent: worded(this.block.sentences.equal, { edges: counted(hood.all.length, "edge"), uniform: fixed(hood.uniform) }) });
    for (const layer of layers) element("button", element("th", head), { textContent: `Layer ${layer}` }).dataset.go = open({ layer });
    for (const { source, row, isLoop, isAdded } of shown) {
      const line = element("tr", table);
      const cell = element("div", element("td", line, { className: "name" }));
      const name = element("button", cell, { title: nodes.label(source) });
      name.dataset.go = open({ source: nodes.ids[source] });
      dot(name, nodes.colour(source), nodes.className(source));
      name.append(isLoop ? "Itself" : nodes.label(source));
      if (isAdded) element("small", cell, { className: "added", textContent: "✕ false" });
      for (const [n, weights] of byLayer.entries()) {
        const isKept = means.kept[n * size + row];
        const measure = element("div", element("td", line), { className: isKept ? "measure" : "measure dropped" });
        element("span", measure, { className: "weight", textContent: isKept ? fixed(weights[row]) : "dropped" });
        if (isKept) writeBar(measure, weights[row], top, hood.uniform);
      }
    }
    spread(table.parentNode);
    const rest = hood.all.filter((edge) => !shown.includes(edge));
    if (!rest.length) return;
    const line = element("tr", table, { className: "faint" });
    element("td", line, { textContent: `${rest.length.toLocaleString("en-US")} more, together` });
    for (const weights of byLayer) element("td", line, { textContent: fixed(rest.reduce((sum, { row }) => sum + weights[row], 0)) });
  }

  writeClasses(nodes, node, { width, likeliest, probabilities }) {
    const list = element("div", this.step("classes", nodes, node), { className: "likeliest" });
    for (let n = 0; n < Math.min(width, FLOW_CLASSES); n++) {
      const [label, probability] = [likeliest[node * width + n], probabilities[node * width + n]];
      const name = element("span", list, { textContent: nodes.classes[label] });
      const verdict = label === nodes.labels[node] ? "right" : "wrong";
      if (n === 0 && nodes.labels[node] >= 0) element("b", name, { className: verdict, textContent: ` (${verdict})` });
      element("b", list, { className: "probability", textContent: percent(probability) });
      const bar = element("i", element("span", list, { className: "track" }), { className: "bar" });
      Object.assign(bar.style, { width: `${100 * probability}%`, background: nodes.palette[label] });
    }
  }
};
