// The page is described afresh on each change, and patched in place. Elements
// last, and with them focus, scrolling and half-typed text. Strings are only ever
// text nodes or attribute values.

/**
 * Attributes, but for these: "key" identifies an element among its siblings, a
 * function is a listener ("click"), "style" is an object, and "value" sets the
 * property. False and undefined leave an attribute out.
 * @typedef {Record<string, string | number | boolean | undefined | Listener | Record<string, string>>} Props
 */
/** @typedef {(event: Event) => unknown} Listener */
/** @typedef {{tag: string, props: Props, children: (Part | string)[]}} Part */
/** @typedef {Part | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

const svgTags = new Set(["svg", "path", "line", "text", "circle"]);

/** @type {WeakMap<EventTarget, Part>} */
const parts = new WeakMap();

/**
 * Describes an element.
 * @param {string} tag with any classes, as in "p.note"
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {Part}
 */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: flatten(children) };
}

/** @param {Child[]} children */
function flatten(children) {
  return children.flat().flatMap((child) => (child ? [child] : []));
}

/**
 * Makes an element's children match a description. If what has the focus is taken
 * away, the focus goes to what was around it, so that Tab goes on from there.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const around = [];
  for (let node = document.activeElement; node && parent.contains(node); node = node.parentElement) around.push(node);
  arrange(parent, flatten(children));
  const heir = around.find((node) => node.isConnected);
  if (!(heir instanceof HTMLElement) || document.activeElement !== document.body) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/**
 * @param {Element} parent
 * @param {(Part | string)[]} wanted
 */
function arrange(parent, wanted) {
  const spare = Map.groupBy([...parent.childNodes], (node) => identity(parts.get(node) ?? ""));
  const nodes = wanted.map((part) => spare.get(identity(part))?.shift() ?? create(part));
  for (const node of [...spare.values()].flat()) node.remove();
  let cursor = parent.firstChild;
  nodes.forEach((node, index) => {
    if (node === cursor) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
    const part = wanted[index];
    if (typeof part !== "string") update(/** @type {HTMLElement} */ (node), part);
    else if (node.nodeValue !== part) node.nodeValue = part;
  });
}

/** @param {Part | string} part */
function identity(part) {
  return typeof part === "string" ? "" : `${part.tag} ${part.props.key}`;
}

/** @param {Part | string} part */
function create(part) {
  if (typeof part === "string") return document.createTextNode(part);
  const [tag, ...classes] = part.tag.split(".");
  const element = svgTags.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Part} part
 */
function update(element, part) {
  const old = parts.get(element)?.props ?? {};
  parts.set(element, part);
  for (const name of Object.keys({ ...old, ...part.props })) {
    const value = part.props[name];
    if (name === "key" || name === "value" || name === "disabled" || value === old[name]) continue;
    if (typeof value === "function") element.addEventListener(name, dispatch);
    else if (typeof value === "object") Object.assign(element.style, value);
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  if ("disabled" in part.props || "disabled" in old) disable(element, Boolean(part.props.disabled));
  arrange(element, part.children);
  // Last, since a value depends on bounds and options.
  const { value } = part.props;
  if (value !== undefined && (value !== old.value || element !== document.activeElement)) {
    if (!("value" in element) || element.value !== String(value)) Object.assign(element, { value });
  }
}

/**
 * A browser takes the focus from what is disabled, so a button that has it only acts the part.
 * @param {HTMLElement} element
 * @param {boolean} disabled
 */
function disable(element, disabled) {
  const spared = disabled && element === document.activeElement && element instanceof HTMLButtonElement;
  element.toggleAttribute("disabled", disabled && !spared);
  element.ariaDisabled = spared ? "true" : null;
}

/** @param {Event} event */
function dispatch(event) {
  const props = (event.currentTarget && parts.get(event.currentTarget)?.props) ?? {};
  const listener = props[event.type];
  if (props.disabled && event.type === "click") event.preventDefault();
  else if (typeof listener === "function") listener(event);
}

/**
 * Makes the listeners of a button that acts once for a double-click or a key that is held down.
 * @param {() => unknown} act
 * @returns {Props}
 */
export function pressed(act) {
  return {
    click: (event) => event instanceof MouseEvent && event.detail <= 1 && act(),
    keydown: (event) =>
      event instanceof KeyboardEvent && event.repeat && event.key === "Enter" && event.preventDefault(),
  };
}

/**
 * Makes a listener that is given the value of an input or a select.
 * @param {(value: string) => unknown} use
 * @returns {Listener}
 */
export function withValue(use) {
  return (event) => use(/** @type {HTMLInputElement} */ (event.currentTarget).value);
}

/**
 * Makes a listener for "submit" that is given the text of the form's first input.
 * @param {(text: string) => unknown} use
 * @returns {Listener}
 */
export function withText(use) {
  return (event) => {
    event.preventDefault();
    use(/** @type {HTMLFormElement} */ (event.currentTarget).querySelector("input")?.value.trim() ?? "");
  };
}

/**
 * Returns an element that index.html has.
 * @param {string} id
 */
export function byID(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}
