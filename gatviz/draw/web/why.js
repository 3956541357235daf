// The explorer's panels, and the first of them: the words behind one edge's score.
/* global element, fixed, signed, listed, changeOf, keepingFocus, inner, SLOPE, COSINE_SCALE, ZERO_LENGTH */
/* exported PANELS, Panel, goButton, writeShare */

const [WORDS_SHOWN, WORDS_SAID] = [6, 2];
const PANELS = {}; // by their names in `at`, in the order of their tabs

// A subclass has `write(subject)`, and the static `title(subject)` and `isOffered(subject)`.
class Panel {
  constructor(root, view) {
    Object.assign(this, { root, view });
  }

  // What it shows besides the subject, so that it is written again only when either changes.
  facts() {}

  show(subject) {
    const facts = this.facts(subject);
    const key = subject.key + JSON.stringify(facts);
    if (key === this.key) return;
    this.key = key;
    keepingFocus(this.root, () => {
      this.root.replaceChildren();
      this.write(subject, facts);
    });
  }
}

function goButton(parent, textContent, change, className = "act") {
  const button = element("button", parent, { className, textContent });
  button.dataset.go = change;
  return button;
}

// A bar to either side of zero, and its number.
function writeShare(parent, share, largest, text) {
  const bar = element("i", element("span", parent, { className: "both-ways" }), {
    className: share < 0 ? "minus" : "plus",
  });
  bar.style.width = `${(50 * Math.abs(share)) / largest}%`;
  element("span", parent, { className: "share", textContent: text });
}

// An edge's score in layer 1, split exactly among the features, as analysis/explanation.py has it.
function splitOf({ trace: { pass, network }, node, head, heads, hood }, { source, row }) {
  const { z, zTarget, channels, scores } = hood.attention;
  const { w, w_target, a, a_source, a_target } = network.layers[0];
  const width = heads * channels;
  const [asSource, asTarget] = [new Float64Array(width), new Float64Array(width)];
  const chosen = head === "mean" ? [...Array(heads).keys()] : [head - 1];
  const slope = (x) => (x > 0 ? 1 : SLOPE);
  for (const h of chosen) {
    if (Math.abs(scores[row * heads + h]) >= Math.fround(network.score_clip ?? Infinity)) {
      return {
        reason: `This edge's score was clipped at ±${network.score_clip}, so its features no longer add up to it.`,
      };
    }
    const [i, j] = [node * width + h * channels, source * width + h * channels];
    const lengths = [i, j].map((at) => Math.sqrt(inner(z, at, z, at, channels)));
    const half = Math.min(...lengths) > ZERO_LENGTH ? COSINE_SCALE / 2 / (lengths[0] * lengths[1]) : 0;
    for (let c = 0, at = h * channels; c < channels; c++, at++) {
      let pair = [half * z[i + c], half * z[j + c]];
      if (a_source) pair = [a_source[at], a_target[at]].map((each) => each * slope(scores[row * heads + h]));
      if (a) pair = Array(2).fill(a[at] * slope(z[j + c] + zTarget[i + c]));
      [asSource[at], asTarget[at]] = pair.map((each) => each / chosen.length);
    }
  }
  const sharesOf = (n, matrix, gradient) => {
    const { columns, values } = pass.features(n);
    return Array.from(columns, (column, place) => [
      column,
      values[place] * inner(matrix, column * width, gradient, 0, width),
    ]).filter((_, place) => values[place]);
  };
  const sum = (shares) => shares.reduce((total, [, share]) => total + share, 0);
  let [sent, own] = [sharesOf(source, w, asSource), sharesOf(node, w_target ?? w, asTarget)];
  if (source === node) [sent, own] = [sent.map(([column, share], place) => [column, share + own[place][1]]), []];
  const { names } = network.features;
  const named = sent
    .filter(([column]) => !names.length || names[column])
    .sort((x, y) => Math.abs(y[1]) - Math.abs(x[1]));
  const words = named.slice(0, WORDS_SHOWN).map(([column, share]) => [names[column] ?? `feature ${column}`, share]);
  return { words, rest: sum(sent) - sum(words), own: sum(own), score: sum(sent) + sum(own) };
}

PANELS.why = class extends Panel {
  static title = () => "Edge";
  static isOffered = ({ facts }) => !facts.leadsWithK;

  // The split of the chosen edge's score, or the `reason` that there is none.
  facts(subject) {
    const { chosen, facts, layer, nodes, trace, stage } = subject;
    if (!chosen || chosen.isCut) return null;
    if (facts.whyNot) return { reason: facts.whyNot };
    if (layer > 1)
      return {
        reason: `Layer ${layer} scores mixtures of many ${nodes.noun}s' ${nodes.featureNoun}, so only in layer 1 can a score be split among them.`,
        offersLayer: true,
      };
    if (trace.pass) return splitOf(subject, chosen);
    const told = subject.isFromPython(facts.why) ? facts.why.edges[nodes.ids[chosen.source]] : undefined;
    return (
      told ??
      (stage.host.hasPython && !subject.isFromPython(facts.why)
        ? null
        : { reason: `This page does not hold the ${nodes.featureNoun} behind this edge.` })
    );
  }

  write(subject, split) {
    const { root } = this;
    const { chosen, nodes, facts } = subject;
    if (!chosen) return element("p", root, { className: "faint", textContent: "There is no edge to explain." });
    const name = subject.name(chosen, 70);
    const title = chosen.isCut
      ? `The edge from ${name} is cut.`
      : chosen.isKept
        ? `Why ${fixed(chosen.weight)} for ${name}?`
        : subject.hood.isOff
          ? `The edge from ${name} weighs 0, since its head is switched off.`
          : `Why is ${name} dropped?`;
    element("b", root, { className: "title", textContent: title });
    if (!chosen.isKept && !chosen.isCut && subject.hood.kept.length)
      element("p", root, { textContent: "Its attention score is not among the K best." });
    if (subject.hood.all.length === 1 && chosen.isKept && subject.hood.attention.scores)
      element("p", root, { textContent: "It is the only edge, so the softmax gives it 1 whatever its score." });
    if (split?.reason) {
      const reason = element("p", root, { className: "reason", textContent: `${split.reason} ` });
      if (split.offersLayer) goButton(reason, "Show layer 1", "layer=1", "plain");
    } else if (split) this.writeSplit(subject, split);
    else if (!chosen.isCut) element("p", root, { className: "faint", textContent: "Working it out…", ariaBusy: true });

    const actions = element("p", root, { className: "actions unsaved" });
    if (facts.canEditLinks && !subject.edits.isFull)
      goButton(actions, chosen.isCut ? "Restore it" : "Cut it", subject.toggleLink(chosen.source));
    if (!chosen.isLoop)
      goButton(actions, `Go to that ${nodes.noun}`, changeOf({ node: nodes.ids[chosen.source], source: "" }));
  }

  writeSplit({ nodes, node }, { words, rest, own, score }) {
    const { root } = this;
    const said = (sign) => {
      const telling = words.filter(([, share]) => sign * share >= 0.005).sort((a, b) => sign * (b[1] - a[1]));
      return listed(telling.slice(0, WORDS_SAID).map(([word]) => `“${word}”`));
    };
    const causes = [said(1) && `raised most by ${said(1)}`, said(-1) && `lowered most by ${said(-1)}`].filter(Boolean);
    element("p", root, {
      className: "reason",
      textContent: causes.length
        ? `Its attention score was ${causes.join(", and ")}.`
        : `None of its named ${nodes.featureNoun} moved the attention score much.`,
    });

    const table = element("div", root, { className: "shares" });
    const largest = Math.max(0.25, ...words.map(([, share]) => Math.abs(share))); // small shares stay small
    const targets = new Set(nodes.hasWords ? nodes.wordsOf(node) : []);
    for (const [word, share] of words.toSorted((a, b) => b[1] - a[1])) {
      element("span", table, { className: targets.has(word) ? "word shared" : "word", textContent: word, title: word });
      writeShare(table, share, largest, signed(share, 2));
    }
    const others = `its other ${nodes.featureNoun} (${signed(rest, 2)}) and the target's own (${signed(own, 2)})`;
    const sum = `With ${others}, the score is ${fixed(score, 2)}.`;
    const key = words.some(([word]) => targets.has(word)) ? ` Both ${nodes.noun}s have the words in bold.` : "";
    element("p", root, { className: "faint sum", textContent: sum + key });
  }
};
