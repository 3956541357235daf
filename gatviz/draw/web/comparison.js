// One node under several runs, side by side on one layout. Python describes each.
/* global element, VIEWS, View, Picture, writeKey */

VIEWS.Comparison = class extends View {
  start() {
    [this.row, this.key] = ["compared", "key"].map((className) => element("div", this.root, { className }));
    this.legend = element("p", this.root, { className: "legend" });
    this.lanes = [];
    this.onResize(this.row, () =>
      requestAnimationFrame(() => this.lanes[0]?.picture.shape && this.lanes[0].picture.listTitles(this.key)),
    );
  }

  follow() {
    const { hoods, headings } = this.block;
    const look = { chosen: this.stage.value("source"), isHidden: this.stage.value("hide") === "true", key: false };
    if (!this.changed(hoods, headings, look)) return;
    if (this.lanes.length !== hoods.length) {
      this.row.replaceChildren();
      this.lanes = hoods.map(() => {
        const box = element("section", this.row);
        return { heading: element("div", box, { className: "heading" }), picture: new Picture(box, this) };
      });
    }
    this.lanes.forEach(({ heading }, n) => (heading.innerHTML = headings[n]));
    this.lanes.forEach(({ picture }, n) => picture.show(hoods[n], look));
    if (this.lanes[0].picture.shape) this.lanes[0].picture.listTitles(this.key);
    writeKey(this.legend, hoods, look.isHidden);
    element("span", this.legend, { className: "faint", textContent: "Means over the heads" });
  }
};
