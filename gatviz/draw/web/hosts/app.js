// @ts-nocheck
// The app as the Stage's host. ui/stage.py is the other end.

import { element } from "../dom.js";
import { without } from "../stage/address.js";
import { Stage } from "../stage/stage.js";
import { VIEWS } from "../views/index.js";
import { writeHistory } from "./history.js";

const SECRET = "gatviz_visitor"; // as ui/visitor.py names it
const QUIET_MS = 150; // after a change that the browser drew itself, before Python hears of it
const FETCH_MS = 2000; // for the browser to ask for a saved file, before Python lets go of it

// Python lists the parameters in an order of its own, which makes no new address.
function sorted(href) {
  const url = new URL(href, location.href);
  url.searchParams.sort();
  return url.href;
}

// Python offers a secret where no cookie reached it. One that this browser has kept stays.
function keepSecret(offered) {
  let secret = offered;
  try {
    secret = localStorage[SECRET] ??= offered;
  } catch {
    // An embedded page may be denied storage. Then the secret lasts as long as the tab.
  }
  document.cookie = `${SECRET}=${secret}; path=/; max-age=31536000; SameSite=Lax`;
  return secret;
}

class AppHost {
  constructor() {
    Object.assign(this, {
      hasPython: true,
      prefetches: true,
      outbox: [],
      turn: 0,
      latestChange: 0,
      downloaded: new Set(),
    });
    this.root = document.createElement("div");
    this.stage = new Stage(this.root, this, VIEWS);
    addEventListener("popstate", (event) => event.isTrusted && this.onBack());
  }

  take({ data, parentElement, setStateValue }) {
    this.setStateValue = setStateValue;
    if (this.root.parentNode !== parentElement) this.mount(parentElement);
    const reply = JSON.parse(new TextDecoder().decode(data));
    this.base ??= location.pathname.replace(new RegExp(`(/(${reply.paths.join("|")}))?/?$`), "/");
    this.plotlyUrl = this.base + reply.plotly;
    if (reply.channel !== this.channel) this.join(reply);
    this.outbox = this.outbox.filter(({ turn }) => turn > reply.turn);

    if (reply.turn < this.latestChange) {
      this.stage.receive(reply.parts);
    } else {
      this.stage.hold(reply.parts);
      this.write(new URLSearchParams(reply.page.query), reply.moves !== this.moves);
      this.moves = reply.moves;
      this.stage.show(reply.page);
      // Streamlit keeps an empty sidebar on the screen when a later page puts nothing in it.
      const hasSidebar = reply.sidebar && !reply.page.is_presenting && !this.stage.isReading;
      document.body.classList.toggle("without-sidebar", !hasSidebar);
    }
    if (!this.outbox.length) this.stage.parts.asked.clear(); // what has not come was not on that page
    for (const turn of reply.saved) this.download(turn);
    clearTimeout(this.polling);
    if (reply.poll && !this.outbox.length) this.polling = setTimeout(() => this.send({}), 1000 * reply.poll);
    this.root.dataset.settled = !reply.poll && !this.outbox.length;
  }

  mount(parent) {
    parent.append(this.root);
    this.theme?.disconnect();
    this.theme = new MutationObserver(() => this.stage.follow());
    this.theme.observe(parent.closest("[style*='--st-']") ?? parent, { attributeFilter: ["style"] });
  }

  // A server that has restarted, lost this tab or taken it for a new browser must hear the address anew.
  join({ channel, turn, moves, secret: offered }) {
    const isAgain = Boolean(this.channel);
    const secret = offered && keepSecret(offered);
    Object.assign(this, { channel, turn, moves, outbox: [], latestChange: 0, downloaded: new Set() });
    if (secret !== offered) this.send({ secret });
    if (isAgain || (secret !== offered && location.search)) this.send({ address: String(this.addressBar()) });
  }

  send(message) {
    this.outbox.push({ ...message, turn: ++this.turn });
    if ("change" in message || "address" in message) this.latestChange = this.turn;
    this.root.dataset.settled = false;
    clearTimeout(this.sending);
    const post = () => this.setStateValue("outbox", { channel: this.channel, messages: [...this.outbox] });
    this.sending = setTimeout(post, message.isDrawn ? QUIET_MS : 0);
  }

  fetch(names) {
    this.send({ need: names });
  }

  loadPlotly() {
    return new Promise((onload) => element("script", document.head, { src: this.plotlyUrl, onload }));
  }

  href(query) {
    const page = query.get("page");
    const rest = without(query, query.get("view") === page ? ["page", "view"] : ["page"]);
    return `${this.base}${page === "home" ? "" : page}?${String(rest).replace(/%2F|%3A|%2C/g, decodeURIComponent)}`;
  }

  addressBar() {
    const query = new URLSearchParams(location.search);
    query.set("page", location.pathname.slice(this.base.length).replace("/", "") || "home");
    return query;
  }

  write(query, isNewEntry) {
    const [href, path] = [this.href(query), location.pathname];
    if (sorted(href) === sorted(location.href)) return;
    writeHistory(href, isNewEntry);
    // Streamlit must hear of a new path, or it would put its old one back.
    if (location.pathname !== path) dispatchEvent(new PopStateEvent("popstate"));
  }

  onBack() {
    const query = this.addressBar();
    this.send({ address: String(query) });
    if ((query.get("view") ?? query.get("page")) !== this.stage.page?.view) return;
    this.stage.query = query;
    this.stage.follow();
  }

  // Streamlit's own button, hidden, serves the file. It comes a moment after the page.
  download(turn, tries = 100) {
    if (this.downloaded.has(turn)) return;
    const button = document.querySelector(`.st-key-saved-${turn} button`);
    if (!button) return tries && setTimeout(() => this.download(turn, tries - 1), 30);
    this.downloaded.add(turn);
    button.click();
    setTimeout(() => this.send({ saved: turn }), FETCH_MS);
  }
}

// Python has read the terminal's token by now. It must not stay in the address bar or the history.
function dropToken() {
  const url = new URL(location.href);
  if (!url.searchParams.has("token")) return;
  url.searchParams.delete("token");
  history.replaceState(history.state, "", url);
}

export function startApp() {
  if (window.gatviz) return;
  dropToken();
  window.gatviz = new AppHost();
  const take = () => window.gatvizComponent && window.gatviz.take(window.gatvizComponent);
  addEventListener("gatviz", take);
  take();
}
