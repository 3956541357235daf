// A chart: plotly.js, which loads on first use, under our own title and legend.

/** @import { Stage } from "../stage/stage.js" */
/** @import { Props } from "../stage/types.js" */

import { useLayoutEffect, useRef } from "preact/hooks";
import { onResize } from "../dom.js";
import { readTheme } from "../map/canvas.js";
import { saveSnapshot } from "../saving/snapshot.js";
import { frame, html, useDrawing, useStage } from "../stage/hooks.js";

/** @type {Record<string, string>} */
const DASHES = { solid: "", dash: "6 3", dot: "2 3", dashdot: "6 2 2 2", longdash: "10 3" };
const GRID = "rgba(128, 128, 140, 0.22)";

/** @typedef {{title: string, traces: any[], layout: any, marker: [string, string] | null}} ChartFields */

/** @param {Props<ChartFields>} props */
export function Chart({ block }) {
  const stage = useStage();
  const whole = useRef(null);
  const { root, drawing } = useDrawing((element, signal) => new Plot(element, stage, signal, block));
  useLayoutEffect(() => void drawing.current.draw(block));
  const named = block.traces.length > 1 ? block.traces.filter(({ name }) => name) : [];
  const save = () => saveSnapshot(whole.current, "chart", "svg");
  return html`
    <div ...${frame(block)} ref=${whole}>
      <p class="heading">
        <b>${block.title}</b>
        <span class="legend">
          ${named.map(
            ({ name, line, mode }) => html`
            <span>
              <svg viewBox="0 0 26 10" stroke=${line.color} stroke-width="2.5" fill="none">
                ${
                  mode.includes("lines")
                    ? html`<path d="M0 5h26" stroke-dasharray=${DASHES[line.dash]} />`
                    : html`<path d="M13 0l5 5-5 5-5-5z" />`
                }
              </svg>
              ${name}
            </span>`,
          )}
        </span>
        <button class="unsaved save" aria-label="Save this chart as SVG" onClick=${save}>SVG</button>
      </p>
      <div class="plot"><div ref=${root} /></div>
    </div>`;
}

/** Draws nothing until it is scrolled to, because plotly.js is large and drawing takes a while. */
class Plot {
  isSeen = false;
  drawn = "";
  /** @type {any} */
  plotly;

  /**
   * @param {any} root the element that plotly.js fills, and gives its own methods
   * @param {Stage} stage
   * @param {AbortSignal} signal
   * @param {ChartFields} block
   */
  constructor(root, stage, signal, block) {
    this.root = root;
    this.stage = stage;
    this.signal = signal;
    this.block = block;
    /** @type {IntersectionObserverCallback} */
    const onSight = (entries) => {
      this.isSeen ||= entries.some((entry) => entry.isIntersecting);
      this.draw();
    };
    const sight = new IntersectionObserver(onSight, { threshold: 0.15 });
    sight.observe(root.closest(".Chart"));
    onResize(root, signal, () => this.draw());
    signal.addEventListener("abort", () => {
      sight.disconnect();
      this.plotly?.purge(root);
    });
  }

  /** @param {ChartFields} block */
  async draw(block = this.block) {
    this.block = block;
    if (!this.isSeen) return;
    this.plotly ??= await this.stage.plotly();
    if (this.signal.aborted) return;
    const { root, stage } = this;
    const { traces } = this.block;
    const layout = this.layout();
    const wanted = JSON.stringify([traces, layout]);
    if (!layout.width || wanted === this.drawn) return;
    this.drawn = wanted;
    await this.plotly.react(root, structuredClone(traces), structuredClone(layout), { displayModeBar: false });
    root.removeAllListeners?.("plotly_click");
    root.on?.("plotly_click", (/** @type {any} */ { points: [{ customdata }] }) => customdata && stage.go(customdata));
    root.closest(".Chart")?.setAttribute("data-drawn", "");
  }

  /** Returns the block's layout with the page's size, theme and marker. */
  layout() {
    const { layout } = this.block;
    const theme = readTheme(this.root);
    /** @param {any} own */
    const axis = (own) => ({
      fixedrange: true,
      automargin: true,
      gridcolor: GRID,
      zerolinecolor: GRID,
      ...own,
      title: { standoff: 4, ...own.title, font: { size: theme.size } },
    });
    return {
      ...layout,
      width: this.root.offsetWidth,
      height: this.root.offsetHeight,
      showlegend: false,
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 4, r: 12, t: 6, b: 4 },
      font: { family: theme.font, size: theme.size, color: theme.text },
      xaxis: axis(layout.xaxis),
      yaxis: axis(layout.yaxis),
      shapes: [...(layout.shapes ?? []), ...this.marker(theme.text)],
    };
  }

  /**
   * Returns the upright line that follows a parameter of the address, if there is one.
   * @param {string} color
   */
  marker(color) {
    const { traces, layout, marker } = this.block;
    const value = marker && (this.stage.value(marker[0]) ?? marker[1]);
    if (!value) return [];
    const x = layout.xaxis.type === "category" ? traces[0].x.indexOf(value === "none" ? "all" : value) : Number(value);
    return x < 0 ? [] : [{ type: "line", x0: x, x1: x, yref: "paper", y0: 0, y1: 1, line: { color, width: 1.5 } }];
  }
}
