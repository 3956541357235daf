// The parts that the page holds: large arrays that Python sends once, under the name of their content.

import { unpack } from "./parts.js";

const MAX_CHARACTERS = 80_000_000; // Past this, the parts that were unused for longest are dropped.

export class PartStore {
  /** @type {Map<string, {content: any, characters: number}>} The most recently used comes last. */
  held = new Map();
  /** @type {Set<string>} */
  asked = new Set();

  /** @param {(names: string[]) => void} fetch asks the host for parts */
  constructor(fetch) {
    this.fetch = fetch;
  }

  /**
   * Returns a part's content. If the part has not come yet, asks for it and returns undefined.
   * @param {string} name
   */
  get(name) {
    const part = this.held.get(name);
    if (!part) return this.ask([name]);
    this.held.delete(name);
    this.held.set(name, part);
    return part.content;
  }

  /** @param {string[]} names */
  ask(names) {
    const fresh = names.filter((name) => !this.asked.has(name) && !this.held.has(name));
    for (const name of fresh) this.asked.add(name);
    if (fresh.length) this.fetch(fresh);
  }

  /**
   * @param {Record<string, string>} texts packed parts, by name
   * @param {string[]} needed parts that must not be dropped to make room
   */
  add(texts, needed) {
    for (const [name, text] of Object.entries(texts)) {
      if (!this.held.has(name)) this.held.set(name, { content: unpack(text), characters: text.length });
      this.asked.delete(name);
    }
    let characters = [...this.held.values()].reduce((sum, part) => sum + part.characters, 0);
    for (const [name, part] of this.held) {
      if (characters <= MAX_CHARACTERS || name in texts || needed.includes(name)) continue;
      this.held.delete(name);
      characters -= part.characters;
    }
  }
}
