// The explorer: one node's neighbourhood, the whole graph or a list, with a panel beside it.
/* global element, VIEWS, NodeView, Picture, GraphMap, Inset, keepingFocus, attentionInk, keptInk, wholeAttention */
/* global writeCard, writeFan, writeKey, describeAttention, describeKept, describeSeveral, PANELS, changeOf */

VIEWS.Explorer = class extends NodeView {
  start() {
    this.main = element("div", this.root, { className: "main" });
    this.caption = element("p", this.main, { className: "drawn" });
    this.pictures = element("div", this.main, { className: "pictures-of-nodes" });
    this.fans = element("div", this.main, { className: "fans" });
    this.map = new GraphMap(
      this.main,
      this,
      () => this.subject.places.map((n) => this.subject.nodes.ids[n]),
      (id) => this.link(id),
    );
    this.map.root.addEventListener("dblclick", () => this.stage.go("map="));
    this.legend = element("p", this.root, { className: "legend" });
    this.side = element("div", this.root, { className: "side" });
    [this.card, this.tabs, this.panel] = ["cards", "tabs unsaved", "panel"].map((className) =>
      element("div", this.side, { className }),
    );
    this.inset = new Inset(element("div", this.side, { className: "inset" }), this);
    this.drawings = [];
  }

  arrange({ aside }) {
    this.fill([aside], this.side);
  }

  link(id) {
    const { subject } = this;
    const source = subject.nodes.places.get(id);
    const isNew = !subject.hood.all.some((edge) => edge.source === source);
    if (subject.facts.canEditLinks && isNew) this.stage.go(`${subject.toggleLink(source)}&${changeOf({ source: id })}`);
  }

  show(subject) {
    const { stage } = this;
    const mode = stage.value("map") === "true" ? "map" : stage.value("list") === "true" ? "list" : "near";
    const before = this.root.dataset.mode;
    this.root.dataset.mode = mode;
    this.caption.textContent = subject.caption;
    if (mode === "map") this.showMap(subject, before === "near");
    if (this.changed(subject.key, mode, this.block.facts.before)) {
      if (mode === "near") this.showPictures(subject, before === "map");
      if (mode === "list") keepingFocus(this.fans, () => this.writeFans(subject));
      keepingFocus(this.card, () => this.card.replaceChildren(writeCard(new DocumentFragment(), subject)));
    }
    const describe =
      subject.places.length > 1 ? describeSeveral : this.block.facts.leadsWithK ? describeKept : describeAttention;
    stage.answer(describe(subject));
    this.showPanel(subject);
  }

  showPictures(subject, isFromMap) {
    const { places, nodes } = subject;
    this.pictures.classList.toggle("several", places.length > 1);
    places.forEach((node, n) => {
      const { box, title, picture } = (this.drawings[n] ??= this.newDrawing());
      box.hidden = false;
      Object.assign(title, { hidden: places.length === 1, textContent: nodes.label(node) });
      subject.drawOn(picture, { enterFrom: isFromMap ? (id) => this.map.pointOf(id, picture.frame) : null }, node);
    });
    for (const { box } of this.drawings.slice(places.length)) box.hidden = true;
    this.inset.show(nodes, subject.node);
    writeKey(
      this.legend,
      this.drawings.slice(0, places.length).map(({ picture }) => picture.hood),
      subject.isHidden,
    );
  }

  newDrawing() {
    const box = element("section", this.pictures);
    const title = element("b", box, { className: "title" });
    return {
      box,
      title,
      picture: new Picture(box, this, { wheel: !this.block.facts.leadsWithK, onLink: (id) => this.link(id) }),
    };
  }

  // Until the whole graph has been run with a new K or edit, the map keeps its last ink.
  showMap(subject, isFromPicture) {
    const { trace, layer, head, places, nodes, isHidden, facts } = subject;
    const key = [trace.key, layer, head].join();
    if (this.ink?.key !== key && this.isWhole(trace)) {
      const whole = wholeAttention(subject);
      const ink = facts.leadsWithK ? keptInk(key, whole, trace) : attentionInk(key, whole, trace.edges);
      this.ink = { key, trace, ink };
    }
    const drawn = this.ink?.trace.nodes.key === nodes.key ? this.ink : { trace };
    const colour = subject.epoch < 0 ? this.stage.value("colour") : "class"; // a snapshot predicts nothing
    this.map.showTrace(
      drawn.trace,
      places.map((n) => nodes.ids[n]),
      { colour, ink: isHidden ? undefined : drawn.ink },
    );
    if (isFromPicture)
      for (const { picture } of this.drawings) picture.leave((id) => this.map.pointOf(id, picture.frame));
  }

  writeFans(subject) {
    const boxes = new DocumentFragment(); // so that the page's styles meet one change, not hundreds
    const isAlone = subject.places.length === 1;
    this.fans.classList.toggle("several", !isAlone);
    for (const node of subject.places) {
      const box = element("section", boxes);
      if (!isAlone) element("b", box, { className: "title", textContent: subject.nodes.label(node) });
      writeFan(box, isAlone ? subject.hood : subject.hoodOf(node), {
        ...subject,
        chosen: isAlone ? subject.chosen : null,
        isAlone,
      });
    }
    this.fans.replaceChildren(boxes);
  }

  showPanel(subject) {
    const names = Object.keys(PANELS).filter((name) => PANELS[name].isOffered(subject));
    const name = names.includes(this.stage.value("at")) ? this.stage.value("at") : names[0];
    const isShown = Boolean(name) && !this.block.aside && (!subject.isHidden || name === "write");
    this.tabs.hidden = !isShown || names.length < 2;
    this.panel.hidden = !isShown;
    if (!isShown) return;
    const tabs = names.map((each) => [each, PANELS[each].title(subject), PANELS[each].opening?.(subject) ?? ""]);
    if (JSON.stringify([tabs, name]) !== this.tabsShown) keepingFocus(this.tabs, () => this.writeTabs(tabs, name));
    this.tabsShown = JSON.stringify([tabs, name]);
    if (this.open?.name !== name) {
      this.open?.close?.();
      this.panel.replaceChildren();
      this.panel.className = `panel ${name}`;
      this.open = Object.assign(new PANELS[name](this.panel, this), { name });
    }
    this.open.show(subject);
  }

  writeTabs(tabs, current) {
    this.tabs.replaceChildren();
    for (const [name, title, opening] of tabs) {
      const tab = element("button", this.tabs, { textContent: title, ariaPressed: name === current });
      tab.dataset.go = `${changeOf({ at: name })}&${opening}`;
    }
  }
};
