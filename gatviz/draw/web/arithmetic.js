// One edge in the model's equations, beside the neighbourhood or the node's sums in aligned columns.
/* global element, VIEWS, NodeView, Picture, keepingFocus, writeCard, writeSource, writeKey, writeEquations, detailOf */
/* global pointAtEachOther, goButton, fixed, changeOf */

const [SUM_ROWS, ALL_SUM_ROWS] = [12, 200];
const [NUMBERS_UP_TO, CELLS_UP_TO] = [4, 64]; // of a vector

// A vector as cells of colour. A short one shows its numbers.
function writeStrip(parent, values, scale) {
  const isWritten = values.length <= NUMBERS_UP_TO;
  const strip = element("span", parent, {
    className: isWritten ? "strip written" : "strip",
    title: values.map((value) => fixed(value, 4)).join(" "),
  });
  for (const value of values.slice(0, CELLS_UP_TO)) {
    const cell = element("i", strip, {
      className: value < 0 ? "minus" : "",
      textContent: isWritten ? fixed(value, 2) : "",
    });
    cell.style.setProperty("--heat", `${Math.min((100 * Math.abs(value)) / scale, 100).toFixed(0)}%`);
  }
  if (values.length > CELLS_UP_TO) strip.append("…");
}

VIEWS.Arithmetic = class extends NodeView {
  start() {
    [this.card, this.main, this.formula] = ["cards", "main", "formula"].map((className) =>
      element("div", this.root, { className }),
    );
    this.picture = new Picture(this.main, this);
    this.sums = element("div", this.main, { className: "body" });
    this.legend = element("p", this.main, { className: "legend" });
    pointAtEachOther(this.root);
  }

  show(subject) {
    const isTable = this.stage.value("list") === "true" && !subject.isHidden;
    const detail = detailOf(subject);
    this.stage.answer(this.describe(subject));
    if (!this.changed(subject.key, isTable, Boolean(detail))) return;
    [this.picture.root.hidden, this.sums.hidden] = [isTable, !isTable];
    keepingFocus(this.root, () => {
      for (const part of [this.card, this.formula, this.sums]) part.replaceChildren();
      writeCard(this.card, subject);
      writeEquations(this.formula, subject);
      if (isTable && detail) this.writeSums(subject, detail);
      if (detail || this.stage.host.hasPython) return;
      const textContent = `This file holds the numbers only for the ${subject.nodes.noun} and head that it opens on.`;
      (isTable ? this.sums : this.formula).prepend(element("p", this.formula, { className: "faint", textContent }));
    });
    if (isTable) return;
    subject.drawOn(this.picture);
    writeKey(this.legend, [this.picture.hood], subject.isHidden);
  }

  describe(subject) {
    const { chosen, hood } = subject;
    if (!chosen) return "No edge leads here, so the sum of the messages is zero.";
    const edge = chosen.isLoop ? "Its self-loop" : `The edge from ${subject.name(chosen)}`;
    if (chosen.isCut) return `${edge} is cut.`;
    if (!hood.kept.length) return "This head is switched off, so it sends nothing.";
    if (!hood.attention.scores)
      return `${edge} weighs ${fixed(chosen.weight)}, which follows from the two degrees alone.`;
    const scored = `${edge} has the attention score ${fixed(chosen.score)}`;
    return chosen.isKept
      ? `${scored}, which the softmax turns into the attention weight ${fixed(chosen.weight)}.`
      : `${scored}, too little for the top K, so it weighs 0.`;
  }

  writeSums({ hood, chosen, nodes, facts, layer, showsAll }, detail) {
    const scale = facts.scales[layer - 1];
    const hasScores = Boolean(hood.attention.scores);
    const rows = hood.all.filter(
      (edge, n) => (n < (showsAll ? ALL_SUM_ROWS : SUM_ROWS) || edge === chosen) && detail.z(edge.source),
    );
    const messageOf = ({ source, weight }) => detail.z(source).map((value) => weight * value);
    const table = element("table", this.sums, { className: "sums" });
    const top = element("tr", element("thead", table));
    for (const textContent of ["Attends to", ...(hasScores ? ["Score e"] : []), "Weight α", "Message z", "α z"])
      element("th", top, { textContent, className: /Score|Weight/.test(textContent) ? "number" : "" });
    const body = element("tbody", table);
    for (const edge of rows) {
      const change = changeOf({ source: nodes.ids[edge.source] });
      const line = element("tr", body, {
        className: `${edge.isKept ? "" : "dropped"} ${edge === chosen ? "chosen" : ""}`,
      });
      line.dataset.go = change;
      writeSource(line, nodes, edge, change);
      if (hasScores) element("td", line, { className: "number score", textContent: fixed(edge.score) });
      element("td", line, { className: "number weight", textContent: edge.isKept ? fixed(edge.weight) : hood.notKept });
      writeStrip(element("td", line, { className: "z" }), detail.z(edge.source), scale);
      writeStrip(element("td", line, { className: "message" }), messageOf(edge), scale);
    }
    const before = 2 + hasScores;
    if (rows.length < hood.all.length) {
      const line = element("tr", body, { className: "faint" });
      goButton(
        element("td", line, { colSpan: before - 1 }),
        `${hood.all.length - rows.length} more, together`,
        "all=true",
        "",
      );
      element("td", line, {
        className: "number",
        textContent: fixed(rows.reduce((left, edge) => left - edge.weight, hood.total)),
      });
      element("td", line);
      const left = rows
        .map(messageOf)
        .reduce((sum, message) => sum.map((value, c) => value - message[c]), detail.steps[0][1]);
      writeStrip(element("td", line, { className: "message" }), left, scale);
    }
    const foot = element("tfoot", table);
    detail.steps.forEach(([name, values], n) => {
      const line = element("tr", foot);
      if (n === 0) element("td", line, { colSpan: before, className: "number total", textContent: fixed(hood.total) });
      element("td", line, { colSpan: n ? before + 1 : 1, className: "number", textContent: name });
      writeStrip(element("td", line, { className: "step" }), values, scale);
    });
    this.legend.textContent = `${facts.destinations[layer - 1]} Colours run from −${scale} (teal) to ${scale} (violet).`;
  }
};
