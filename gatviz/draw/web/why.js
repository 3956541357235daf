// The words behind one edge's score.
/* global element, fixed, signed, worded, listed, shortened, changeOf */
/* exported writeWhy */

const WORDS_SAID = 2;

// `split` has the source's strongest `words` as [word, share] and, from Python, the other terms.
function writeWhy(parent, { nodes, node }, edge, { split, reason, offersLayer, sentences }) {
  const name = edge.isLoop ? "itself" : `“${shortened(nodes.label(edge.source), 70)}”`;
  const weight = edge.isKept ? fixed(edge.weight) : null;
  element("b", parent, { className: "title", textContent: worded(weight ? sentences.why : sentences.whyDropped, { name, weight }) });
  if (!edge.isKept) element("p", parent, { className: "cause", textContent: sentences.notAmongBest });
  if (reason || split?.reason) {
    const text = element("p", parent, { className: "reason", textContent: `${reason || split.reason} ` });
    if (offersLayer) element("button", text, { className: "plain", textContent: "Show layer 1" }).dataset.go = "layer=1";
  } else if (!split) {
    element("p", parent, { className: "faint", textContent: "Working it out…", ariaBusy: true });
  } else {
    element("p", parent, { className: "reason", textContent: whySentence(split, sentences) });
    writeShares(element("div", parent, { className: "shares" }), split, new Set(nodes.wordsOf(node)));
    const { rest, own, score } = split;
    const sum = score === undefined ? sentences.onlyStrongest : worded(sentences.sum, { rest: signed(rest, 2), own: signed(own, 2), score: fixed(score, 2) });
    element("p", parent, { className: "faint sum", textContent: sum });
    element("p", parent, { className: "faint key", textContent: sentences.key });
  }
  if (!edge.isLoop) {
    const visit = element("button", element("p", parent, { className: "unsaved onward" }), { className: "plain", textContent: `Go to that ${nodes.noun}` });
    visit.dataset.go = changeOf({ node: nodes.ids[edge.source], source: "" });
  }
}

function whySentence({ words }, sentences) {
  const said = (sign) => {
    const telling = words.filter(([, share]) => sign * share >= 0.005).sort((a, b) => sign * (b[1] - a[1]));
    return listed(telling.slice(0, WORDS_SAID).map(([word]) => `“${word}”`));
  };
  const [raised, lowered] = [said(1), said(-1)];
  if (raised && lowered) return worded(sentences.both, { raised, lowered });
  if (raised || lowered) return worded(raised ? sentences.raised : sentences.lowered, { raised, lowered });
  return sentences.neither;
}

function writeShares(parent, { words }, listenersWords) {
  const largest = Math.max(0.25, ...words.map(([, share]) => Math.abs(share))); // small shares stay small
  for (const [word, share] of words.toSorted((a, b) => b[1] - a[1])) {
    const isShared = listenersWords.has(word);
    element("span", parent, { className: isShared ? "word shared" : "word", textContent: word, title: isShared ? "Both have this word" : word });
    const bar = element("i", element("span", parent, { className: "both-ways" }), { className: share < 0 ? "minus" : "plus" });
    bar.style.width = `${(50 * Math.abs(share)) / largest}%`;
    element("span", parent, { className: "share", textContent: signed(share, 2) });
  }
}
