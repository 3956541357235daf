// A neighbourhood as a list, which a keyboard and a screen reader can use: a row for each edge.
/* global element, dot, fixed, percent, counted, changeOf, goButton, FALSE_LINK */
/* exported writeFan */

const [LISTED, LISTED_OF_SEVERAL, ALL_LISTED] = [12, 5, 200];

// As panels.bar_scale has it.
function barScale(edges, largest) {
  let top = 1;
  while (top / 2 >= Math.max(largest, 2 / Math.max(edges, 1))) top /= 2;
  return top;
}

function writeBar(parent, weight, top, uniform) {
  const track = element("span", parent, { className: "track" });
  element("i", track, { className: "bar" }).style.width = `${Math.min((100 * weight) / top, 100)}%`;
  element("i", track, { className: "tick" }).style.left = `${(100 * uniform) / top}%`;
}

// The strongest, and the chosen one. A few keep their still order; a hub's go by weight.
function listedEdges(hood, most, chosen) {
  const { all } = hood;
  return all.length <= most + 1 && all.length <= LISTED + 1
    ? hood.inStillOrder(all)
    : all.filter((edge, n) => n < most || edge === chosen);
}

function writeFan(parent, hood, { chosen, isAlone, showsAll, isHidden, head }) {
  const { nodes, all, node } = hood;
  if (!all.length) return;
  const shown = listedEdges(hood, showsAll ? ALL_LISTED : isAlone ? LISTED : LISTED_OF_SEVERAL, chosen);
  const rest = all.filter((edge) => !shown.includes(edge));
  const top = barScale(all.length, all[0].weight);
  const showsScores = head !== "mean" && Boolean(hood.attention.scores) && !isHidden;
  const rows = element("div", parent, { className: "fan" });
  const heading = element("p", rows, { className: "fan-heading faint" });
  element("span", heading, { className: "source", textContent: "Attends to" });
  if (showsScores) element("span", heading, { className: "score", textContent: "score e" });
  element("span", heading, { className: "weight", textContent: "weight α" });
  const key = element("span", heading, { className: "scale", title: `Bars end at ${fixed(top)}` });
  element("i", key, { className: "tick" });
  key.append(` uniform ${fixed(hood.uniform)}`);

  for (const edge of shown) {
    const { source, weight, isKept, isLoop, origin } = edge;
    const row = element("div", rows, { className: "edge" });
    row.classList.toggle("dropped", !isKept && !isHidden);
    row.classList.toggle("chosen", edge === chosen && !isHidden);
    Object.assign(row.dataset, { id: nodes.ids[source], go: changeOf({ source: nodes.ids[source] }) });
    const visit = element(isLoop ? "span" : "button", row, { className: "visit" });
    if (!isLoop) {
      Object.assign(visit, { ariaLabel: `Go to ${nodes.label(source)}`, title: `Go to this ${nodes.noun}` });
      visit.dataset.go = changeOf({ node: nodes.ids[source], source: "" });
    }
    dot(visit, nodes.colour(source));
    const name = element("button", row, {
      className: "source",
      title: `${nodes.label(source)} (${nodes.className(source)})`,
    });
    if (origin === FALSE_LINK) element("small", name, { className: "added", textContent: "✕ false " });
    name.append(isLoop ? "Itself" : nodes.label(source));
    element("small", row, { className: "faint relation", textContent: nodes.relation(source, node) });
    if (showsScores) element("span", row, { className: "score faint", textContent: fixed(edge.score, 2) });
    element("span", row, { className: "weight", textContent: isHidden ? "?" : isKept ? fixed(weight) : hood.notKept });
    writeBar(row, isHidden ? 0 : weight, top, hood.uniform);
  }
  if (rest.length) {
    const isKept = rest.some((edge) => edge.isKept);
    const row = element("div", rows, { className: "edge rest" });
    goButton(row, `${counted(rest.length, "more edge")}${isKept ? ", together" : ""}`, "all=true", "source");
    element("span", row, {
      className: "weight",
      textContent: isHidden ? "?" : isKept ? fixed(rest.reduce((sum, edge) => sum + edge.weight, 0)) : hood.notKept,
    });
    element("span", row, { className: "scale" });
  }
  if (hood.root !== null) {
    const row = element("div", rows, { className: "rest root" });
    element("span", row, { className: "source", textContent: "Root path's share of the output" });
    element("span", row, { className: "weight", textContent: isHidden ? "?" : percent(hood.root, 0) });
    element("span", row, { className: "scale" });
  }
  if (showsAll && all.length > LISTED + 1) goButton(parent, "Show only the strongest", "all=", "plain unsaved");
}
