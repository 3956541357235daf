// Finding nodes by id, title or word, while one types.
/* global element, VIEWS, View, Nodes, dot, changeOf, counted */

const OPTIONS_AT_ONCE = 40; // more are added as the list scrolls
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
function searchNodes(nodes, text) {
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

VIEWS.Search = class extends View {
  start() {
    this.box = element("input", this.root, { type: "text", autocomplete: "off", maxLength: 400 });
    this.list = element("div", this.root, { className: "popup", role: "listbox", hidden: true });
    this.box.oninput = this.box.onfocus = () => this.suggest();
    this.box.onkeydown = (event) => this.onKey(event);
    this.list.onscroll = () => this.onScroll();
    this.box.onblur = () => (this.list.hidden = true);
    this.list.onpointerdown = (event) => event.preventDefault(); // or the box would lose the focus first
  }

  arrange({ label, graph }) {
    this.nodes = Nodes.of(this.stage.part(graph));
    const by = this.nodes.vocabulary.length && this.nodes.hasWords ? "title, word or id" : "id or name";
    Object.assign(this.box, { ariaLabel: label, placeholder: `${label}: ${by}` });
  }

  // The nodes to search, and which of them can be shown. A large graph's saved page has the edges of only a few.
  scope() {
    const parts = this.stage.host.hasPython ? undefined : this.stage.page.body?.parts;
    const isComplete = this.stage.part(parts?.edges)?.isComplete;
    if (!isComplete?.includes(0)) return { nodes: this.nodes };
    return { nodes: Nodes.of(this.stage.part(parts.graph)), held: [...isComplete.keys()].filter((n) => isComplete[n]) };
  }

  search(text) {
    const { nodes, held } = this.scope();
    const found = searchNodes(nodes, text);
    const canShow = new Set(held);
    return held ? found.filter((n) => canShow.has(n)) : found;
  }

  follow() {
    this.root.hidden =
      !this.block.onChoose && !this.stage.host.hasPython && !this.stage.page.in_browser.includes("node");
  }

  suggest() {
    const { nodes, held } = this.scope();
    const text = this.box.value.trim();
    const fitting = text ? this.search(text) : [];
    const listsHeld = Boolean(held) && !fitting.length;
    // Enter must not go to a node that was only listed, so then none is active.
    Object.assign(this, { found: listsHeld ? held : fitting, active: listsHeld ? -1 : 0, options: [] });
    this.list.replaceChildren();
    this.list.hidden = !text && !held;
    this.list.scrollTop = 0;
    element("small", this.list, {
      className: "faint tally",
      textContent: this.tally(text, fitting.length, nodes, held),
    });
    this.addOptions(OPTIONS_AT_ONCE);
    this.mark();
  }

  tally(text, fitting, nodes, held) {
    if (held) {
      const holds = `This file holds the edges of only ${held.length.toLocaleString("en-US")} of ${counted(nodes.total, nodes.noun)}`;
      if (fitting) return `${holds}. Of those, these fit:`;
      return text ? `${holds}, and none of them fits. They are:` : `${holds}:`;
    }
    if (fitting) return counted(fitting, nodes.noun);
    const hostCanLook = this.stage.host.hasPython && nodes.ids.length < nodes.total;
    return text.includes(",") || hostCanLook ? "Press Enter to look." : `No ${nodes.noun} fits.`;
  }

  addOptions(upTo) {
    const { nodes } = this.scope();
    for (const n of this.found.slice(this.options.length, upTo)) {
      const option = element("div", this.list, { role: "option", onclick: () => this.choose([nodes.ids[n]]) });
      dot(option, nodes.colour(n), nodes.className(n));
      option.append(nodes.label(n));
      this.options.push(option);
    }
  }

  onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = this.list;
    if (scrollHeight - scrollTop < 2 * clientHeight) this.addOptions(this.options.length + OPTIONS_AT_ONCE);
  }

  mark() {
    this.options.forEach((option, place) => (option.ariaSelected = place === this.active));
  }

  onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
    if (step && this.found.length) {
      event.preventDefault();
      this.active = Math.max(0, Math.min(this.active + step, this.found.length - 1));
      this.addOptions(this.active + 1);
      this.mark();
      this.options[this.active].scrollIntoView({ block: "nearest" });
    }
    if (event.key === "Escape") this.list.hidden = true;
    if (event.key === "Enter" && (this.box.value.trim() || this.found[this.active] !== undefined))
      this.enter(this.box.value);
  }

  // Commas part several. Of a large graph the browser has only a sample, so the host looks if it can.
  enter(text) {
    const { nodes } = this.scope();
    const { hasPython } = this.stage.host;
    const chosen = this.found[this.active];
    const several = () =>
      text
        .split(",")
        .filter((part) => part.trim())
        .map((part) => this.search(part)[0]);
    const places = chosen === undefined ? several() : [chosen];
    const isSure = nodes.ids.length === nodes.total || this.active > 0 || !hasPython;
    if (isSure && places.length && !places.includes(undefined)) return this.choose(places.map((n) => nodes.ids[n]));
    if (!hasPython) return this.suggest();
    this.stage.act([this.block.action || "find", text]);
    this.clear();
  }

  choose(ids) {
    if (this.block.onChoose) this.block.onChoose(ids[0]);
    else this.stage.go(changeOf({ node: ids, source: "" }));
    this.clear();
  }

  clear() {
    this.box.value = "";
    this.list.hidden = true;
    this.found = [];
  }
};
