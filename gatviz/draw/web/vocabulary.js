// Which of a graph's words a text holds, as data/vocabulary.py has it.
/* exported Vocabulary */

const SUFFIXES = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["ied", "y"],
  ["ed", "e"],
  ["ed", ""],
  ["ing", "e"],
  ["ing", ""],
];
const SHORTEST_STEM = 4;

class Vocabulary {
  static folded(text) {
    return text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  }

  // The word, then what it may be a form of.
  static stems(word) {
    const stems = SUFFIXES.filter(([suffix]) => word.endsWith(suffix)).map(
      ([suffix, end]) => word.slice(0, -suffix.length) + end,
    );
    return [word, ...stems.filter((stem) => stem.length >= SHORTEST_STEM)];
  }

  constructor(names) {
    const folded = names.map(Vocabulary.folded);
    const spellings = [
      ...folded.map((name, column) => [name, column]),
      ...folded.flatMap((name, column) => Vocabulary.stems(name).map((stem) => [stem, column])),
    ];
    Object.assign(this, { names, columnOf: new Map(spellings.reverse()) }); // so that the first of a spelling wins
  }

  // The graph's own names for them, in the order of its columns.
  wordsIn(text) {
    const found = (Vocabulary.folded(text).match(/\p{L}+/gu) ?? []).map((word) =>
      Vocabulary.stems(word)
        .map((stem) => this.columnOf.get(stem))
        .find((column) => column >= 0),
    );
    return [...new Set(found)]
      .filter((column) => column >= 0)
      .sort((a, b) => a - b)
      .map((column) => this.names[column]);
  }
}
