// A model's equations, from screens/equations.py, with the chosen edge's numbers in them.
/* global element, fixed, PANELS, Panel, goButton, inner, leakyRelu, meanOf, SLOPE */
/* exported writeEquations, detailOf, pointAtEachOther */

const PLAIN_EXP_UP_TO = 8; // larger scores are shown with the best one subtracted
const VALUES_WRITTEN = 3; // of a vector
const TERMS_WRITTEN = 3; // of GATv2's sum
const ROLES_BY_INDEX = { i: "target", j: "source", ij: "edge" };

// One head's vectors around a node: `z(source)`, `zTarget`, the parameters `a` and `bias`, and the `steps` from
// the messages' sum to the output. Undefined while Python works them out for a run that is not here.
function detailOf(subject) {
  const {
    trace: { pass, network, edges },
    facts,
    nodes,
    node,
    layer,
    head,
    heads,
    hood,
  } = subject;
  if (!pass)
    return subject.isFromPython(facts.detail)
      ? { ...facts.detail, z: (source) => facts.detail.z[nodes.ids[source]] }
      : undefined;
  const { z, zTarget, root, channels, width } = hood.attention;
  const parameters = network.layers[layer - 1];
  const ofHead = (values, n = 0) =>
    values && Array.from(values.subarray((n * heads + head - 1) * channels, (n * heads + head) * channels));
  const sums = Array.from({ length: heads }, (_, h) => pass.aggregated(layer, node, h));
  const steps = [["sum", sums[head - 1]]];
  if (!parameters.concat && heads > 1) steps.push([`mean of ${heads} heads`, meanOf(sums)]);
  const ofOutput = (values) => (parameters.concat ? ofHead(values) : Array.from(values));
  pass.finish(layer, node, (name, values) => steps.push([name, ofOutput(values)]));
  return {
    z: (source) => ofHead(z, source),
    zTarget: ofHead(zTarget ?? z, node),
    steps,
    degree: (source) => edges.offsets[source + 1] - edges.offsets[source],
    root: root && ofOutput(root.subarray(node * width, (node + 1) * width)),
    bias: parameters.bias && ofOutput(parameters.bias),
    a: ofHead(parameters.a),
    a_source: ofHead(parameters.a_source),
    a_target: ofHead(parameters.a_target),
  };
}

function vectorText(values) {
  return `(${values
    .slice(0, VALUES_WRITTEN)
    .map((value) => fixed(value, 2))
    .join(", ")}${values.length > VALUES_WRITTEN ? ", …" : ""})`;
}

// The numbers by the names of their slots, and the lines that this edge needs.
function numbersOf({ hood, chosen, facts, trace, node }, detail) {
  const { zTarget, a_source, a_target } = detail;
  const z = detail.z(chosen.source);
  const dot = (x, y) => inner(x, 0, y, 0, x.length);
  const counted = facts.renormalize ? hood.kept : hood.all;
  const best = counted.reduce((most, { score }) => Math.max(most, score), -Infinity);
  const shift = counted.length && Math.abs(best) > PLAIN_EXP_UP_TO ? best : 0;
  const numbers = {
    score: chosen.score,
    weight: chosen.weight,
    total: hood.total,
    shift,
    exp: Math.exp(chosen.score - shift),
    denominator: counted.reduce((sum, { score }) => sum + Math.exp(score - shift), 0),
    dot: dot(z, zTarget),
    "length-i": Math.sqrt(dot(zTarget, zTarget)),
    "length-j": Math.sqrt(dot(z, z)),
  };
  const degree = (n) => String(detail.degree?.(n) ?? detail.degrees[trace.nodes.ids[n]]);
  const texts = {
    z: vectorText(z),
    sum: vectorText(detail.steps[0][1]),
    mean: vectorText(detail.steps[1][1]),
    output: vectorText(detail.steps.at(-1)[1]),
    "degree-i": degree(node),
    "degree-j": degree(chosen.source),
  };
  for (const name of ["root", "bias"]) if (detail[name]) texts[name] = vectorText(detail[name]);
  if (a_source) {
    const [target, source] = [dot(a_target, zTarget), dot(a_source, z)];
    Object.assign(numbers, { target, source, inner: target + source });
    texts.slope = target + source > 0 ? "1" : String(SLOPE);
  }
  for (const [name, value] of Object.entries(numbers)) texts[name] = fixed(value);
  const conditions = {
    kept: chosen.isKept,
    dropped: !chosen.isKept && !hood.isOff,
    off: hood.isOff,
    short: z.length <= VALUES_WRITTEN,
    shifted: shift !== 0 && chosen.isKept,
    cut: facts.renormalize && !hood.isOff && hood.kept.length < hood.all.length,
    clipped: Math.abs(chosen.score) >= Math.fround(facts.scoreClip ?? Infinity),
  };
  return { texts, conditions: { ...conditions, whole: !conditions.cut, unclipped: !conditions.clipped } };
}

// The largest terms of a · LeakyReLU(u), where u = W′ h_i + W h_j.
function writeTerms(parent, { a, zTarget }, z) {
  const terms = a.map((weight, c) => [
    c + 1,
    weight,
    zTarget[c] + z[c],
    leakyRelu(zTarget[c] + z[c]),
    weight * leakyRelu(zTarget[c] + z[c]),
  ]);
  terms.sort((x, y) => Math.abs(y[4]) - Math.abs(x[4]));
  const table = element("table", parent, { className: "terms" });
  const row = (tag, cells) => {
    const line = element("tr", table);
    for (const textContent of cells) element(tag, line, { className: "number", textContent });
  };
  row("th", ["entry", "a", "W′hᵢ + Whⱼ", "LeakyReLU", "product"]);
  for (const [c, ...values] of terms.slice(0, TERMS_WRITTEN).sort((x, y) => x[0] - y[0]))
    row("td", [c, ...values.map((value) => fixed(value))]);
  const rest = terms.slice(TERMS_WRITTEN);
  if (rest.length) row("td", ["", "", "", `${rest.length} more`, fixed(rest.reduce((sum, term) => sum + term[4], 0))]);
}

// Which of the formulas for h′ holds in the layer on show.
function kindOfLayer({ facts, layer, heads }) {
  if (facts.hasDenseEnds) return "later";
  if (layer === facts.heads.length) return heads > 1 ? "averaged" : "output";
  return layer === 1 ? "first" : "later";
}

// `facts.equations` has steps of a `title`, a `role` and `lines` of [MathML, the condition for it].
function writeEquations(parent, subject) {
  const { chosen, facts, isHidden } = subject;
  const detail = chosen && !chosen.isCut && !isHidden && subject.head !== "mean" ? detailOf(subject) : undefined;
  const { texts, conditions } = detail?.z(chosen.source) ? numbersOf(subject, detail) : { conditions: { whole: true } };
  conditions[kindOfLayer(subject)] = true;
  const box = element("div", parent, { className: "equations" });
  for (const { title, role, lines } of facts.equations) {
    const step = element("section", box);
    step.dataset.role = role;
    element("b", step, { textContent: title });
    for (const [mathml, condition] of lines) {
      const needsNumbers = mathml.includes("data-slot");
      if (condition === "terms" && texts) writeTerms(step, detail, detail.z(chosen.source));
      else if ((!condition || condition.split(", ").every((each) => conditions[each])) && (texts || !needsNumbers))
        step.insertAdjacentHTML("beforeend", mathml);
    }
  }
  for (const slot of box.querySelectorAll("[data-slot]")) {
    const text = texts[slot.dataset.slot];
    slot.textContent =
      text.startsWith("−") && "+×−".includes(slot.previousSibling?.textContent ?? " ") ? `(${text})` : text;
  }
  for (const symbol of box.querySelectorAll("msub, msubsup")) {
    const role = ROLES_BY_INDEX[symbol.children[1].textContent];
    if (role) symbol.dataset.role = role;
  }
}

// Pointing at i, j or their edge, in the formula or in the picture, lights it up in both.
function pointAtEachOther(root) {
  const roles = {
    ".node.target": "target",
    ".node.chosen, .name.chosen": "source",
    ".arrow.chosen, .pill.chosen": "edge",
  };
  root.addEventListener("pointerover", ({ target }) => {
    const inPicture = Object.entries(roles).find(([selector]) => target.closest(selector))?.[1];
    const role = inPicture ?? target.closest("[data-role]")?.dataset.role ?? "";
    if (role !== (root.dataset.pointing ?? "")) root.dataset.pointing = role;
  });
}

PANELS.equation = class extends Panel {
  static title = () => "Equation";
  static isOffered = ({ facts }) => !facts.leadsWithK && Boolean(facts.equations);
  static opening = ({ head }) => (head === "mean" ? "head=1" : "");

  constructor(root, view) {
    super(root, view);
    if (!view.isPointing) pointAtEachOther(view.root);
    view.isPointing = true;
  }

  facts(subject) {
    return subject.isFromPython(subject.facts.detail);
  }

  write(subject) {
    if (subject.head === "mean")
      goButton(
        element("p", this.root, { textContent: "Each head has its own numbers. " }),
        "Show head 1",
        "head=1",
        "plain",
      );
    writeEquations(this.root, subject);
  }
};
