// The address as the page reads it. A *change* is a query string, such as "k=1&source=", that is laid
// over the address. An empty value removes a parameter.

/**
 * Returns the change that sets these parameters. A list repeats its parameter.
 * @param {Record<string, unknown>} parameters
 */
export function changeOf(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) => [value].flat().map((each) => [name, `${each}`]));
  return String(new URLSearchParams(pairs));
}

/**
 * Returns a copy of a query without these parameters. Every link of a page needs one at each render,
 * and a copy by way of text is several times quicker than one that goes through the entries.
 * @param {URLSearchParams} query
 * @param {Iterable<string>} names
 */
export function without(query, names) {
  const rest = new URLSearchParams(String(query));
  for (const name of names) rest.delete(name);
  return rest;
}

export class Address {
  query = new URLSearchParams();
  /**
   * Where a slider is while it is dragged or plays. The query changes only when it stops.
   * @type {{name: string, value: string, position: number} | undefined}
   */
  preview;

  /** @param {string} name */
  value(name) {
    return this.preview?.name === name ? this.preview.value : this.query.getAll(name).at(-1);
  }

  /**
   * Returns a parameter's place among a slider's stops. It lies between two while the slider plays.
   * @param {string} name
   * @param {string[]} stops
   * @param {string} usual the stop that counts if the address names none
   */
  position(name, stops, usual) {
    if (this.preview?.name === name) return this.preview.position;
    const place = stops.indexOf(this.value(name) ?? usual);
    return place < 0 ? stops.indexOf(usual) : place;
  }

  /** @param {string[]} usual the ids that count if the address names none */
  nodes(usual) {
    return this.query.has("node") ? this.query.getAll("node") : usual;
  }

  /**
   * Returns the query after a change. What has changed comes first, where the address bar shows it.
   * @param {string} change
   */
  after(change) {
    const changes = new URLSearchParams(change);
    const given = new URLSearchParams([...changes].filter(([, value]) => value));
    return new URLSearchParams(`${given}&${without(this.query, changes.keys())}`);
  }

  /**
   * Returns the parameters that a change would really change.
   * @param {string} change
   */
  differences(change) {
    const changes = new URLSearchParams(change);
    return [...changes.keys()].filter(
      (name) => String(changes.getAll(name).filter(Boolean)) !== String(this.query.getAll(name)),
    );
  }

  /**
   * Returns whether the address already is as a change would make it.
   * @param {string} change
   */
  holds(change) {
    return !this.differences(change).length;
  }
}
