import { token } from "./api.js";
import { fill, h, problem } from "./dom.js";
import { showExplore } from "./explore.js";
import { showGraphs } from "./graphs.js";
import { currentLink, link } from "./links.js";
import { showShape } from "./shape.js";

const screens = new Map([
  ["graphs", { title: "Graphs", show: showGraphs }],
  ["explore", { title: "Explore", show: showExplore }],
  ["shape", { title: "Shape", show: showShape }],
]);

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const main = find("main");
const dialog = /** @type {HTMLDialogElement} */ (find("#sign-in"));
const tokenInput = /** @type {HTMLInputElement} */ (find("#sign-in input"));
/** Where each screen was left. @type {Map<string, string>} */
const lastLinks = new Map();
let visit = new AbortController();

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { screen, query } = currentLink();
  const current = screens.get(screen);
  if (!current) return location.replace(link("graphs"));
  document.title = `${current.title} · Snapgraph`;
  for (const name of screens.keys()) {
    const tab = /** @type {HTMLAnchorElement} */ (find(`nav [data-screen=${name}]`));
    tab.ariaCurrent = name === screen ? "page" : null;
    const graph = (name !== "graphs" && query.get("graph")) || undefined;
    const last = lastLinks.get(name);
    const goesBack =
      last &&
      name !== screen &&
      (!graph || new URLSearchParams(last.split("?")[1]).getAll("graph").includes(graph));
    tab.href = goesBack ? last : link(name, { graph });
  }
  const content = await current
    .show(query, signal)
    .catch((error) => [
      problem(error),
      h("p", {}, h("button", { onclick: () => void show() }, "Try again")),
    ]);
  if (signal.aborted) return;
  const hadFocus = main.contains(document.activeElement);
  fill(main, ...content);
  if (hadFocus) main.focus();
}

/** @param {boolean} wasRefused */
function askForToken(wasRefused) {
  if (dialog.open) return;
  find("#token").hidden = false;
  find("#sign-in .problem").hidden = !wasRefused || !token.get();
  tokenInput.value = "";
  dialog.showModal();
}

/** @param {string | null} theme Null for the system's. */
function applyTheme(theme) {
  document.documentElement.style.colorScheme = theme ?? "";
  dispatchEvent(new Event("theme"));
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => applyTheme(localStorage.getItem("theme")));
find("#theme").addEventListener("click", () => {
  const system = prefersDark.matches ? "dark" : "light";
  if ((localStorage.getItem("theme") ?? system) !== system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", prefersDark.matches ? "light" : "dark");
  applyTheme(localStorage.getItem("theme"));
});

find("#token").hidden = !token.get();
addEventListener("unauthenticated", () => askForToken(true));
find("#token").addEventListener("click", () => askForToken(false));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  token.set(tokenInput.value);
  dialog.close();
  void show();
});

// A file that misses its target must not take the place of the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault());
addEventListener("hashchange", ({ oldURL }) => {
  const { hash } = new URL(oldURL);
  lastLinks.set(hash.slice("#/".length).split("?")[0], hash);
  void show();
});
applyTheme(localStorage.getItem("theme"));
void show();
