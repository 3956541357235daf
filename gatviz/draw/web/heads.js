// Every head's weights for one node, and what accuracy loses without each.
/* global element, VIEWS, NodeView, headView, keepingFocus, spread, writeCard, writeSource, goButton, writeShare */
/* global fixed, percent, signed, counted, changeOf, Edits, Neighbourhood */

const [HEAD_ROWS, ALL_HEAD_ROWS] = [12, 200];
const CLEAR_LEAD = 1.1; // times a uniform weight

VIEWS.Heads = class extends NodeView {
  start() {
    [this.card, this.grid, this.ranking] = ["cards", "body", "ranking-of-heads"].map((className) =>
      element("div", this.root, { className }),
    );
    this.note = element("p", this.root, { className: "caption" });
  }

  // By head: the validation accuracy that is lost without it, when all others are on.
  *losses({ runner, edits, k, layer, heads }) {
    const allOn = edits.without(([verb]) => verb === "head");
    const accuracyOf = function* (some) {
      const trace = runner.once(some, k);
      if (!trace.isReady) yield* trace.complete();
      return yield* trace.accuracy();
    };
    const whole = yield* accuracyOf(allOn);
    const losses = [];
    for (let head = 1; head <= heads; head++)
      losses.push(whole - (yield* accuracyOf(new Edits([...allOn.list, ["head", `${layer}`, `${head}`]]))));
    return losses;
  }

  show(subject) {
    const { trace, edits, k, layer, facts, heads } = subject;
    const key = [this.block.parts.outcome, edits.without(([verb]) => verb === "head").change, k, layer].join();
    const losses =
      heads > 1 && trace.pass && !facts.isLive
        ? this.later("losses", key, () => this.losses(subject))
        : facts.losses?.[layer];
    const leaders = this.leaders(subject);
    this.stage.answer(this.describe(subject, leaders));
    if (!this.changed(subject.key, losses)) return;
    keepingFocus(this.root, () => {
      for (const part of [this.card, this.grid, this.ranking]) part.replaceChildren();
      writeCard(this.card, subject);
      if (subject.hood.all.length) this.writeGrid(subject, leaders);
      this.ranking.hidden = heads === 1 || !facts.canDropHeads || subject.isHidden;
      if (!this.ranking.hidden) this.writeRanking(subject, losses);
    });
  }

  // By head: the edge with its largest weight, or undefined if that is shared.
  leaders({ hood, heads }) {
    return Array.from({ length: heads }, (_, n) => {
      const weighed = hood.all
        .map((edge) => [edge, headView(hood.attention, edge.row, n + 1).weight])
        .sort((a, b) => b[1] - a[1]);
      return weighed[0]?.[1] > (weighed[1]?.[1] ?? 0) ? { edge: weighed[0][0], weight: weighed[0][1] } : undefined;
    });
  }

  describe(subject, leaders) {
    const { hood, heads, layer } = subject;
    if (hood.all.length < 2) return `With ${counted(hood.all.length, "edge")}, no head has a choice to make.`;
    if (heads === 1) return `Layer ${layer} has only one head.`;
    if (leaders.every((_, n) => subject.trace.droppedHeads.has(`${layer},${n + 1}`)))
      return "Every head of this layer is switched off.";
    if (!hood.attention.scores) return "These weights are fixed, not learnt.";
    const votes = (edge) => leaders.filter((leader) => leader?.edge === edge).length;
    const favourites = [...new Set(leaders.filter(Boolean).map(({ edge }) => edge))].sort(
      (a, b) => votes(b) - votes(a) || a.source - b.source,
    );
    if (!favourites.length) return "In every head, the largest attention weight is shared by several edges.";
    const name = favourites[0].isLoop ? "its self-loop" : subject.name(favourites[0]);
    const text = `The largest attention weight goes to ${name} in ${votes(favourites[0])} of the ${heads} heads.`;
    const others =
      favourites.length > 1 ? ` The other heads have ${counted(favourites.length - 1, "other favourite")}.` : "";
    const isEven = leaders.every((leader) => leader && leader.weight <= CLEAR_LEAD * hood.uniform);
    return text + others + (isEven ? " But no head goes a tenth above the uniform weight." : "");
  }

  writeGrid(subject, leaders) {
    const { hood, heads, nodes, showsAll, isHidden } = subject;
    const columns = heads > 1 ? ["mean", ...leaders.map((_, n) => n + 1)] : [1];
    const view = (edge, head) => headView(hood.attention, edge.row, head);
    const byMean = hood.all.toSorted((a, b) => view(b, "mean").weight - view(a, "mean").weight || a.source - b.source);
    const shown = new Set([...leaders.filter(Boolean).map(({ edge }) => edge), ...byMean]);
    const rows = [...shown].slice(0, Math.max(showsAll ? ALL_HEAD_ROWS : HEAD_ROWS, heads));
    const rest = [...shown].slice(rows.length);
    const off = columns.filter((head) => new Neighbourhood(subject.trace, subject.node, subject.layer, head).isOff);
    const middle = hood.attention.scores ? hood.uniform : hood.total / hood.all.length;

    const table = element("table", this.grid, { className: "grid heads" });
    table.style.setProperty("--columns", columns.length);
    const top = element("tr", element("thead", table));
    element("th", top, { className: "faint name", textContent: "Attends to" });
    for (const head of columns)
      goButton(element("th", top), head === "mean" ? "Mean" : `Head ${head}`, changeOf({ head }), "").ariaPressed =
        head === subject.head;
    for (const edge of hood.inStillOrder(rows)) {
      const line = element("tr", table);
      writeSource(line, nodes, edge, edge.isLoop ? null : changeOf({ node: nodes.ids[edge.source], source: "" }));
      for (const head of columns) {
        const { weight, isKept } = view(edge, head);
        const cell = element("i", element("td", line), {
          className: isKept ? "cell" : "cell faint",
          textContent: isHidden ? "?" : isKept ? fixed(weight) : off.includes(head) ? "off" : "–",
        });
        if (!isKept || isHidden) continue;
        cell.classList.toggle("minus", weight < middle);
        cell.classList.toggle("leader", leaders[head - 1]?.edge === edge);
        cell.style.setProperty("--heat", `${Math.min(50 * Math.abs(weight / (middle || 1) - 1), 100).toFixed(0)}%`);
      }
    }
    if (rest.length) {
      const line = element("tr", table, { className: "faint" });
      goButton(element("td", line, { className: "name" }), `${rest.length} more, together`, "all=true", "");
      for (const head of columns)
        element("i", element("td", line), {
          className: "cell",
          textContent: fixed(rest.reduce((sum, edge) => sum + view(edge, head).weight, 0)),
        });
    }
    const shares = subject.trace.rootShares(subject.layer, subject.node);
    if (shares) {
      const line = element("tr", table, { className: "root" });
      element("td", line, { className: "name", textContent: "Root path's share of the output" });
      for (const n of columns.keys())
        element("i", element("td", line), { className: "cell", textContent: isHidden ? "?" : percent(shares[n], 0) });
    }
    spread(this.grid);
    const kind = hood.attention.scores ? "uniform" : "mean";
    const colours = `Violet is above the ${kind} weight of ${fixed(middle)}, and teal below it.`;
    const isDashed = [...table.querySelectorAll(".cell.faint")].some((cell) => cell.textContent === "–");
    const dashes = isDashed ? " A dash is an edge that top-K drops." : "";
    this.note.textContent = `${colours} Each head's largest is in bold.${dashes}`;
  }

  writeRanking(subject, losses) {
    const { layer, heads, edits, trace } = subject;
    element("b", this.ranking, { textContent: "Accuracy lost without each head" });
    element("p", this.ranking, { className: "caption", textContent: "In points, on validation nodes." });
    const table = element("div", this.ranking, { className: "shares" });
    const order = Array.from({ length: heads }, (_, n) => n + 1).sort(
      (a, b) => (losses?.[b - 1] ?? 0) - (losses?.[a - 1] ?? 0),
    );
    const largest = Math.max(0.02, ...(losses ?? []).map(Math.abs));
    for (const head of order) {
      const button = goButton(table, `Head ${head}`, subject.changeTo(edits.plus("head", layer, head)), "switch");
      const isOn = !trace.droppedHeads.has(`${layer},${head}`);
      Object.assign(button, { role: "switch", ariaChecked: isOn, title: `Switch it ${isOn ? "off" : "on"}` });
      writeShare(table, losses?.[head - 1] || 0, largest, losses ? signed(100 * losses[head - 1], 1) : "…");
    }
    element("p", this.ranking, { className: "caption unsaved", textContent: "Click a head to switch it off." });
  }
};
