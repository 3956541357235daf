// One node through the network: its features, the neighbours that it attends to, and its class.
/* global element, VIEWS, NodeView, Picture, changeOf, keepingFocus, writeCard, writeKey, goButton, percent, counted, shortened */

const [FLOW_WORDS, FLOW_CLASSES] = [14, 3];

VIEWS.Flow = class extends NodeView {
  start() {
    this.card = element("div", this.root, { className: "cards" });
    [this.features, this.layers, this.classes] = ["features", "layers", "classes"].map((className) =>
      element("section", this.root, { className }),
    );
    this.heading = element("p", this.layers, { className: "heading" });
    this.picture = new Picture(this.layers, this);
    this.legend = element("p", this.layers, { className: "legend" });
    this.aside = element("div", this.root, { className: "aside" });
  }

  arrange({ aside }) {
    this.fill([aside], this.aside);
  }

  show(subject) {
    if (!this.changed(subject.key)) return;
    const { nodes, id, facts } = subject;
    // A numbered heading opens the view that explains it.
    const step = (parent, text, parameters) =>
      goButton(parent, text, changeOf({ page: "attention", node: id, ...parameters }), "step");
    keepingFocus(this.root, () => {
      for (const part of [this.card, this.features, this.heading, this.classes]) part.replaceChildren();
      writeCard(this.card, subject, false);
      step(this.features, `1  It starts from its own ${nodes.featureNoun}`, { view: "explore", at: "words" });
      this.writeFeatures(subject);
      step(this.heading, "2  Message passing: it attends to its neighbours. See why", { view: "explore", at: "" });
      element("span", this.heading, { className: "caption", textContent: subject.caption });
      const likeliest = subject.trace.likeliest(subject.node);
      this.classes.hidden = !likeliest.length;
      step(this.classes, `3  ${facts.model} predicts its class`, {
        view: facts.wasTrainedHere ? "arithmetic" : "explore",
        layer: facts.heads.length,
        at: "",
      });
      this.writeClasses(subject, likeliest);
    });
    subject.drawOn(this.picture, { chosen: null, cut: null, opens: "page=attention&view=explore&at=" });
    writeKey(this.legend, [this.picture.hood], subject.isHidden);
  }

  writeFeatures({ nodes, node, facts }) {
    const words = nodes.wordsOf(node);
    const list = element("p", this.features, { className: "chips" });
    for (const word of words.slice(0, FLOW_WORDS))
      element("span", list, { className: "chip", textContent: shortened(word, 24) });
    if (words.length > FLOW_WORDS) element("span", list, { className: "faint", textContent: "and more" });
    if (!words.length)
      element("span", list, {
        className: "faint",
        textContent: `${counted(facts.features, "feature")}, which have no names`,
      });
  }

  writeClasses({ nodes, node }, likeliest) {
    const list = element("div", this.classes, { className: "likeliest" });
    likeliest.slice(0, FLOW_CLASSES).forEach(([label, probability], n) => {
      const name = element("span", list, { textContent: nodes.classes[label] });
      const verdict = label === nodes.labels[node] ? "right" : "wrong";
      if (n === 0 && nodes.labels[node] >= 0) element("b", name, { className: verdict, textContent: ` (${verdict})` });
      element("b", list, { className: "probability", textContent: percent(probability) });
      const bar = element("i", element("span", list, { className: "track" }), { className: "bar" });
      Object.assign(bar.style, { width: `${100 * probability}%`, background: nodes.palette[label] });
    });
  }
};
