// @ts-nocheck
// Ranking nodes by how well their id, title or words fit a text.

const UNPARTED = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", ς: "σ" };

// Without case or accents, as data/search.py has it.
function folded(text) {
  const bare = text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase();
  return bare
    .replace(/[øłđıßς]/g, (letter) => UNPARTED[letter])
    .trim()
    .replace(/\s+/g, " ");
}

// With a space on either side of each word, so that `includes` can ask for a whole one or its start.
function spaced(text) {
  return ` ${text.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
}

function searchIndex(nodes) {
  return (nodes.searchIndex ??= nodes.ids.map((id, n) => {
    const title = folded(nodes.names?.[n] || id);
    const words = nodes.hasWords ? nodes.wordsOf(n).join(" ") : "";
    return { title, inTitle: spaced(title), anywhere: spaced(`${title} ${folded(words)}`) };
  }));
}

// Best first: the id, the whole title, whole words, then parts of words; the title before the node's words.
export function searchNodes(nodes, text) {
  const wanted = folded(text);
  const phrase = spaced(wanted);
  const terms = phrase.split(" ").filter(Boolean);
  const index = searchIndex(nodes);
  const rank = ({ title, inTitle, anywhere }, n) => {
    if (nodes.ids[n] === text.trim()) return 0;
    if (title === wanted) return 1;
    if (/^\d*$/.test(wanted)) return Infinity; // part of a number is a typo, not a search
    if (!terms.length) return title.includes(wanted) ? 2 : Infinity;
    if (inTitle.includes(phrase)) return 2;
    if (terms.every((term) => inTitle.includes(` ${term} `))) return 3;
    if (terms.every((term) => anywhere.includes(` ${term} `))) return 4;
    if (inTitle.includes(phrase.trimEnd())) return 5;
    if (terms.every((term) => title.includes(term))) return 6;
    return terms.every((term) => title.includes(term) || anywhere.includes(` ${term}`)) ? 7 : Infinity;
  };
  const ranks = index.map(rank);
  return [...ranks.keys()].filter((n) => ranks[n] < Infinity).sort((a, b) => ranks[a] - ranks[b]);
}
