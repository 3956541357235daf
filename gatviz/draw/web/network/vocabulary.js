// @ts-nocheck
// What a word is, and which of a graph's words a text holds, as data/vocabulary.py has it.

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
const FALSE_STEMS = ["even", "found", "well", "will"];
const PUBLISHERS_MARKUP =
  /<\/?(?:i|b|u|p|br|em|strong|su[bp]|inf|scp|span|italic|bold|(?:mml|jats):\w+)(?: [\w:-]+=[^<>]{0,200})? ?\/?>/gi;
const BOILERPLATE = /(?:Copyright )?(?:©|\([Cc]\) (?:19|20)\d\d).{0,250}$|\[No abstract available\]/gu;
const UNSPACED_RUN =
  /((?:(?=[\p{L}\p{N}])[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\u{20000}-\u{3ffff}]\p{M}*)+)/u;
const SPACED_WORD = /[\p{L}\p{N}](?:_*[\p{L}\p{N}\p{M}])*/gu;

export class Vocabulary {
  /**
   * Return a text's words in lower case. In a script without spaces, they are the pairs of neighbouring characters.
   * @param {string} text
   * @returns {string[]}
   */
  static split(text) {
    const decoded = (entity) => new DOMParser().parseFromString(`<p>${entity}`, "text/html").body.textContent;
    const plain = text
      .replace(/&#?\w{1,8};/g, decoded)
      .replace(PUBLISHERS_MARKUP, "")
      .normalize("NFC")
      .replace(/\s+/g, " ")
      .trim()
      .replace(BOILERPLATE, "")
      .replace(/\u00ad|\u200c|\u200d/g, "");
    const parts = plain.normalize("NFKC").toLowerCase().split(UNSPACED_RUN);
    return parts.flatMap((part, number) => {
      if (number % 2 === 0) return part.match(SPACED_WORD) ?? [];
      const characters = part.match(/.\p{M}*/gu);
      return characters.length === 1 ? characters : characters.slice(1).map((next, n) => characters[n] + next);
    });
  }

  /**
   * Return the word without accents, then what it may be a form of.
   * @param {string} word
   * @returns {string[]}
   */
  static stems(word) {
    const bare = word.normalize("NFD").replace(/[\u0300-\u036f]/g, "");
    const stems = SUFFIXES.filter(([suffix]) => bare.endsWith(suffix)).map(
      ([suffix, end]) => bare.slice(0, -suffix.length) + end,
    );
    return [bare, ...stems.filter((stem) => stem.length >= SHORTEST_STEM && !FALSE_STEMS.includes(stem))];
  }

  /** @param {string[]} names The graph's feature names. */
  constructor(names) {
    const split = names.map((name) => (/\S\s+\S/.test(name) ? [] : Vocabulary.split(name)));
    const words = split.flatMap((each, column) => (each.length === 1 ? [[each[0], column]] : []));
    const phrases = split.flatMap((each, column) => (each.length > 1 ? [[` ${each.join(" ")} `, column]] : []));
    const stems = [
      ...words.map(([word, column]) => [Vocabulary.stems(word)[0], column]),
      ...words.flatMap(([word, column]) => Vocabulary.stems(word).map((stem) => [stem, column])),
    ];
    // The lists are reversed so that the first name of a spelling wins.
    [this.columns, this.stems, this.phrases] = [words, stems, phrases].map((pairs) => new Map(pairs.reverse()));
    this.names = names;
  }

  /**
   * Return the word's column, or else that of a name with the same stem.
   * @param {string} word
   * @returns {number | undefined}
   */
  columnOf(word) {
    return this.columns.get(word) ?? this.stems.get(Vocabulary.stems(word).find((stem) => this.stems.has(stem)));
  }

  /**
   * Return the graph's names for the words in a text, in the order of its columns.
   * @param {string} text
   * @returns {string[]}
   */
  wordsIn(text) {
    const words = Vocabulary.split(text);
    const spaced = ` ${words.join(" ")} `;
    const found = [...this.phrases].filter(([phrase]) => spaced.includes(phrase)).map(([, column]) => column);
    return [...new Set([...found, ...words.map((word) => this.columnOf(word))])]
      .filter((column) => column >= 0)
      .sort((a, b) => a - b)
      .map((column) => this.names[column]);
  }
}
