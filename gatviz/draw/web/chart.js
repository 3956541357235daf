// A chart: plotly.js, which loads on first use, under our own title and legend.
/* global element, VIEWS, View, readTheme, saveSnapshot */

const DASHES = { solid: "", dash: "6 3", dot: "2 3", dashdot: "6 2 2 2", longdash: "10 3" };

VIEWS.Chart = class extends View {
  start() {
    const heading = element("p", this.root, { className: "heading" });
    this.title = element("b", heading);
    this.legend = element("span", heading, { className: "legend" });
    const save = () => saveSnapshot(this.root, "chart", "svg");
    element("button", heading, {
      className: "unsaved save",
      textContent: "SVG",
      ariaLabel: "Save this chart as SVG",
      onclick: save,
    });
    this.plot = element("div", element("div", this.root, { className: "plot" }));
    // Not until it is scrolled to: plotly.js is large, and drawing takes a while.
    const sight = new IntersectionObserver(
      (entries) => {
        this.isSeen ||= entries.some((entry) => entry.isIntersecting);
        this.draw();
      },
      { threshold: 0.15 },
    );
    sight.observe(this.root);
    this.lifetime.signal.addEventListener("abort", () => {
      sight.disconnect();
      this.plotly?.purge(this.plot);
    });
  }

  arrange({ title, traces }) {
    this.title.textContent = title;
    this.legend.replaceChildren();
    for (const { name, line, mode } of traces.filter((trace) => traces.length > 1 && trace.name)) {
      const item = element("span", this.legend);
      const path = mode.includes("lines")
        ? `d="M0 5h26" stroke-dasharray="${DASHES[line.dash]}"`
        : 'd="M13 0l5 5-5 5-5-5z"';
      item.innerHTML = `<svg viewBox="0 0 26 10"><path ${path} stroke="${line.color}" stroke-width="2.5" fill="none"/></svg>`;
      item.append(name);
    }
  }

  follow() {
    this.draw();
  }

  async draw() {
    if (!this.isSeen) return;
    this.plotly ??= await this.stage.plotly();
    const { offsetWidth: width, offsetHeight: height } = this.plot.parentNode;
    const theme = readTheme(this.root);
    const { traces, layout, marker } = this.block;
    const marked = marker && (this.stage.value(marker[0]) ?? marker[1]);
    if (this.lifetime.signal.aborted || !width || !this.changed(traces, layout, marked, theme, width, height)) return;
    const grid = "rgba(128, 128, 140, 0.22)";
    const axis = (own) => ({
      fixedrange: true,
      automargin: true,
      gridcolor: grid,
      zerolinecolor: grid,
      ...own,
      title: { standoff: 4, ...own.title, font: { size: theme.size } },
    });
    const whole = {
      ...layout,
      width,
      height,
      showlegend: false,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 4, r: 12, t: 6, b: 4 },
      font: { family: theme.font, size: theme.size, color: theme.text },
      xaxis: axis(layout.xaxis),
      yaxis: axis(layout.yaxis),
      shapes: [...(layout.shapes ?? []), ...this.marker(marked, theme)],
    };
    await this.plotly.react(this.plot, structuredClone(traces), structuredClone(whole), { displayModeBar: false });
    this.plot.removeAllListeners?.("plotly_click");
    this.plot.on?.("plotly_click", ({ points: [{ customdata }] }) => customdata && this.stage.go(customdata));
    this.root.dataset.drawn = "";
  }

  marker(value, theme) {
    if (!value) return [];
    const { traces, layout } = this.block;
    const x = layout.xaxis.type === "category" ? traces[0].x.indexOf({ none: "all" }[value] ?? value) : Number(value);
    return x < 0
      ? []
      : [{ type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color: theme.text, width: 1.5 } }];
  }
};
