// Building elements. Strings only ever become text nodes, so markup in a record stays text.

export const byId = (id) => document.getElementById(id);

export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  const properties = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, content);
}

export function fill(element, ...content) {
  element.replaceChildren(...content.flat(Infinity).filter(Boolean));
  return element;
}

export const button = (look, label, onclick, properties = {}) =>
  h(`button.${look}`, { type: "button", onclick, ...properties }, label);

export const decidedBadge = (decision) =>
  decision && h("span.decided", { title: "Decided by an examiner, not printed" }, `decided ${decision}`);

export function pager(paging, go) {
  if (paging.previous == null && paging.next == null) return null;
  const step = (label, to) =>
    button("small", label, () => go(to), { disabled: to == null, "data-key": `pager-${label}` });
  return h(
    "div.pager",
    step("Previous", paging.previous),
    h("span", paging.text),
    step("Next", paging.next),
    "last" in paging && step("Last", paging.last),
  );
}

// Redraws an element, and gives the focus back to the control that had it.
export function redraw(element, ...content) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, content);
  if (!focused || focused.isConnected) return;
  const same = [...element.querySelectorAll("[data-key]")].find(
    (control) => control.dataset.key === focused.dataset.key && !control.disabled,
  );
  (same ?? element.closest("[tabindex]"))?.focus({ preventScroll: true });
}

// Of several requests for one place, only the last may draw.
export function latest() {
  let current;
  return async (promise) => {
    current = promise;
    const value = await promise;
    return current === promise ? value : new Promise(() => {});
  };
}
