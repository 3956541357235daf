// Finding nodes by id, title or word, while one types.
/* global element, VIEWS, View, Nodes, dot, changeOf, counted */

const SUGGESTIONS = 8;

// Best first: the id, the whole title, a part of the title, then the node's words.
function searchNodes(nodes, text) {
  const wanted = text.trim().toLowerCase();
  const terms = wanted.split(/\s+/);
  const rank = (n) => {
    const title = (nodes.names?.[n] || nodes.ids[n]).toLowerCase();
    if (nodes.ids[n] === text.trim()) return 0;
    if (title === wanted) return 1;
    if (/^\d+$/.test(wanted)) return Infinity; // part of a number is a typo, not a search
    if (title.includes(wanted)) return 2;
    if (terms.every((term) => title.includes(term))) return 3;
    const words = nodes.hasWords ? nodes.wordsOf(n) : [];
    return terms.every((term) => title.includes(term) || words.some((word) => word.startsWith(term))) ? 4 : Infinity;
  };
  const ranks = nodes.ids.map((_, n) => rank(n));
  return [...ranks.keys()].filter((n) => ranks[n] < Infinity).sort((a, b) => ranks[a] - ranks[b]);
}

VIEWS.Search = class extends View {
  start() {
    this.box = element("input", this.root, { type: "text", autocomplete: "off", maxLength: 400 });
    this.list = element("div", this.root, { className: "popup", role: "listbox", hidden: true });
    this.box.oninput = this.box.onfocus = () => this.suggest();
    this.box.onkeydown = (event) => this.onKey(event);
    this.box.onblur = () => (this.list.hidden = true);
    this.list.onpointerdown = (event) => event.preventDefault(); // or the box would lose the focus first
  }

  arrange({ label, graph }) {
    this.nodes = Nodes.of(this.stage.part(graph));
    const by = this.nodes.vocabulary.length && this.nodes.hasWords ? "title, word or id" : "id or name";
    Object.assign(this.box, { ariaLabel: label, placeholder: `${label}: ${by}` });
  }

  suggest() {
    const { nodes, list } = this;
    const text = this.box.value.trim();
    const found = text ? searchNodes(nodes, text) : [];
    Object.assign(this, { found: found.slice(0, SUGGESTIONS), active: 0 });
    list.replaceChildren();
    list.hidden = !text;
    for (const n of this.found) {
      const option = element("div", list, { role: "option", onclick: () => this.choose([nodes.ids[n]]) });
      dot(option, nodes.colour(n), nodes.className(n));
      option.append(nodes.label(n));
    }
    const none = text.includes(",") || nodes.ids.length < nodes.total ? "Press Enter to look." : `No ${nodes.noun} fits.`;
    element("small", list, { className: "faint", textContent: found.length ? counted(found.length, nodes.noun) : none });
    this.mark();
  }

  mark() {
    this.found.forEach((_, place) => (this.list.children[place].ariaSelected = place === this.active));
  }

  onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && this.found.length) {
      event.preventDefault();
      this.active = (this.active + step + this.found.length) % this.found.length;
      this.mark();
    }
    if (event.key === "Escape") this.list.hidden = true;
    if (event.key === "Enter" && this.box.value.trim()) this.enter(this.box.value);
  }

  // Commas part several. Of a large graph the browser has only a sample, so the host looks.
  enter(text) {
    const { nodes } = this;
    const several = text.split(",").filter((part) => part.trim()).map((part) => searchNodes(nodes, part)[0]);
    const places = this.found.length ? [this.found[this.active]] : several;
    const isSure = nodes.ids.length === nodes.total || this.active > 0;
    if (isSure && places.length && !places.includes(undefined)) return this.choose(places.map((n) => nodes.ids[n]));
    if (!this.stage.host.hasPython) return;
    this.stage.act([this.block.action || "find", text]);
    this.clear();
  }

  choose(ids) {
    if (this.block.action) this.stage.act([this.block.action, ids[0]]);
    else this.stage.go(changeOf({ node: ids, source: "" }));
    this.clear();
  }

  clear() {
    this.box.value = "";
    this.list.hidden = true;
  }
};
