// All that a screen shows follows from its link.

/** @typedef {Record<string, string | string[] | undefined>} Query */

/** @param {string} screen @param {Query} query */
export function link(screen, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values = []]) =>
    [values].flat().map((value) => [name, value]),
  );
  return `#/${screen}${pairs.length > 0 ? "?" : ""}${new URLSearchParams(pairs)}`;
}

export function currentLink() {
  const [, screen = "", query] = /^#\/([^?]*)\??(.*)/s.exec(location.hash) ?? [];
  return { screen, query: new URLSearchParams(query) };
}

/** Changes the link without showing the screen anew. Back undoes a step. @param {string} screen @param {Query} query */
export function updateLink(screen, query, isStep = false) {
  history[isStep ? "pushState" : "replaceState"](null, "", link(screen, query));
}
