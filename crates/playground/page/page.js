// Passes the learner's actions to the WebAssembly module, and shows the view that it gives back.

/**
 * @typedef {{label: string, action: string, is_current: boolean}} Button
 * @typedef {{title: string, svg: string, legend: {svg: string, meaning: string}[]}} Panel
 * @typedef {{
 *   address: Record<string, string>, problems: Button[], puzzles: Button[], tools: Button[],
 *   title: string, lesson: string, format: string, yours: string, best: string, words: string[],
 *   panels: Panel[], overlay: string, is_best: boolean, can_undo: boolean, is_refusal: boolean
 * }} View
 * @typedef {{
 *   memory: WebAssembly.Memory, playground_letter(length: number): number, playground_act(): number
 * }} Module
 */

/** The module refuses a text long before this length. */
const LONGEST_TEXT = 1e6;
/** Play pauses for so many milliseconds at first, and then for less and less. */
const FIRST_PAUSE = 800;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const all = (/** @type {string} */ selector, /** @type {ParentNode} */ within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
const nearest = (/** @type {EventTarget | null} */ target, /** @type {string} */ selector) =>
  target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;

addEventListener("error", ({ message }) => {
  byId("words").textContent = `The page has stopped, with this fault: ${message}`;
});
const bytes = Uint8Array.from(atob(byId("module").textContent), (letter) => letter.charCodeAt(0));
const module = /** @type {Module} */ ((await WebAssembly.instantiate(bytes)).instance.exports);
const textBox = /** @type {HTMLTextAreaElement} */ (byId("text"));
/** The timer of Play, or 0. */
let timer = 0;
/** @type {HTMLElement | null} */
let pressed = null;

/** @param {unknown} action @returns {View} */
function act(action) {
  const letter = new TextEncoder().encode(JSON.stringify(action));
  const start = module.playground_letter(letter.length);
  new Uint8Array(module.memory.buffer).set(letter, start);
  const length = module.playground_act();
  const reply = module.playground_letter(length);
  const view = JSON.parse(new TextDecoder().decode(new Uint8Array(module.memory.buffer, reply, length)));
  keepingFocus(() => show(view));
  return view;
}

/** @param {string} tag @param {string} text */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {View} view */
function show(view) {
  for (const id of /** @type {const} */ (["title", "lesson", "format", "yours", "best"])) {
    byId(id).textContent = view[id];
  }
  for (const id of /** @type {const} */ (["problems", "puzzles", "tools"])) {
    byId(id).replaceChildren(...view[id].map(({ label, action, is_current }) => {
      const button = Object.assign(element("button", label), { ariaCurrent: String(is_current) });
      button.dataset.action = action;
      return button;
    }));
  }
  view.panels.forEach((panel, index) => showPanel(panel, all("figure")[index]));
  byId("words").replaceChildren(...view.words.map((words) => element("p", words)));
  byId("words").className = view.is_refusal ? "refusal" : view.overlay;
  byId("verdict").hidden = !view.is_best;
  byId("pasting").hidden = view.overlay !== "drawing";
  byId("draw").textContent = view.overlay === "drawing" ? "Done" : "Your own";
  for (const [id, overlay] of [["hint", "hint"], ["proof", "proof"], ["draw", "drawing"]]) {
    byId(id).ariaPressed = String(view.overlay === overlay);
  }
  for (const id of ["hint", "step", "play"]) byId(id).ariaDisabled = String(view.is_best);
  byId("undo").ariaDisabled = String(!view.can_undo);
  // A refused address stays to be mended, and browsers limit how often one may change.
  if (!view.is_refusal && (!timer || view.is_best)) {
    history.replaceState(null, "", `#${new URLSearchParams(view.address)}`);
  }
}

/** @param {Panel} panel @param {HTMLElement} figure */
function showPanel({ title, svg, legend }, figure) {
  const [caption, picture, list] = figure.children;
  caption.textContent = title;
  picture.innerHTML = svg;
  list.replaceChildren(...legend.map(({ svg, meaning }) => {
    const item = element("li", meaning);
    item.insertAdjacentHTML("afterbegin", svg);
    return item;
  }));
  all("[data-action]", picture)[0]?.setAttribute("tabindex", "0");
}

/** The part with the same action gets the focus back, or else the first beside it. @param {() => void} redraw */
function keepingFocus(redraw) {
  const focused = nearest(document.activeElement, "[data-action]");
  const home = nearest(focused, ".picture, nav, #tools");
  redraw();
  const parts = home ? all("[data-action]", home) : [];
  focus(parts.find((part) => part.dataset.action === focused?.dataset.action) ?? parts[0]);
}

/** Tab stops at one part of each picture. @param {HTMLElement | undefined} part */
function focus(part) {
  const picture = nearest(part ?? null, ".picture");
  if (picture) all("[data-action]", picture).forEach((other) => (other.tabIndex = other === part ? 0 : -1));
  part?.focus({ preventScroll: true });
}

/** @param {HTMLElement} from @param {number[]} direction */
function moveFocus(from, [right, down]) {
  const centre = (/** @type {Element} */ part) => {
    const box = part.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const ahead = all("[data-action]", nearest(from, ".picture") ?? from).flatMap((part) => {
    const [toX, toY] = centre(part);
    const along = (toX - x) * right + (toY - y) * down;
    return along > 1 ? [{ part, distance: along + 3 * Math.abs((toX - x) * down - (toY - y) * right) }] : [];
  });
  focus(ahead.sort((one, other) => one.distance - other.distance)[0]?.part);
}

/** @param {Event} event */
function light({ target }) {
  const { key, lights } = nearest(target, "[data-key]")?.dataset ?? {};
  all(".lit").forEach((part) => part.classList.remove("lit"));
  for (const own of key ? `${key} ${lights}`.split(" ") : []) {
    all(`[data-key="${own}"]`).forEach((part) => part.classList.add("lit"));
  }
}

/** @param {number} pause */
function play(pause) {
  timer = setTimeout(() => play(0.92 * pause), pause);
  byId("play").textContent = "Pause";
  const view = act("advance");
  if (view.is_best || view.is_refusal) stop();
}

function stop() {
  const wasPlaying = timer !== 0;
  clearTimeout(timer);
  timer = 0;
  byId("play").textContent = "Play";
  return wasPlaying;
}

/** @param {HTMLElement | null} part */
function choose(part) {
  if (!part || part.ariaDisabled === "true") return;
  const wasPlaying = stop();
  if (part.id === "play") {
    if (wasPlaying) act("show");
    else play(FIRST_PAUSE);
  } else if (part.id === "paste") {
    const text = textBox.value.slice(0, LONGEST_TEXT).toWellFormed();
    const link = text.match(/#(problem=\S*)/);
    act(link ? { open: address(link[1]) } : { paste: text });
  } else {
    const view = act(JSON.parse(part.dataset.action ?? ""));
    if (view.overlay === "drawing") textBox.value = view.address.puzzle;
  }
}

/** @param {string} query */
function address(query) {
  return Object.fromEntries(new URLSearchParams(query.slice(0, LONGEST_TEXT)));
}

addEventListener("click", ({ target }) => choose(nearest(target, "button, [data-action]")));
addEventListener("pointerover", light);
addEventListener("focusin", light);
addEventListener("hashchange", () => (stop(), act({ open: address(location.hash.slice(1)) })));
addEventListener("pointerdown", ({ target }) => {
  pressed = nearest(target, "[data-action*=cell]");
  // What is pressed must stay in place until it is let go.
  if (!nearest(target, "#play")) stop();
});
// A drag from one cell to another chooses both.
addEventListener("pointerup", ({ target }) => {
  const released = nearest(target, "[data-action*=cell]");
  if (pressed && released && pressed !== released) [pressed, released].forEach(choose);
});
addEventListener("keydown", (event) => {
  if (event.target === textBox || event.altKey) return;
  const part = nearest(event.target, ".picture [data-action]");
  const isCommand = event.ctrlKey || event.metaKey;
  const letter = isCommand ? event.key === "z" && "U" : event.key.toUpperCase();
  const button = all("[aria-keyshortcuts]").find((own) => own.ariaKeyShortcuts === letter);
  if (button) choose(button);
  else if (part && !isCommand && event.key in ARROWS) moveFocus(part, ARROWS[event.key]);
  else if (part && ["Enter", " "].includes(event.key)) choose(part);
  else return;
  event.preventDefault();
});

act({ start: address(location.hash.slice(1)) });
