export const byId = (id) => document.getElementById(id);

/** Makes an element. Strings become text nodes, so nothing from a document is ever markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Users' text, kept from reordering its neighbours when it runs right to left. */
export const isolated = (text, className = "") => element("bdi", { className }, text);

export const number = (value) => value.toLocaleString("en");

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Runs an action, and shows in `place` why it failed, if it does. */
export async function reportingTo(place, action) {
  try {
    await action();
    place.textContent = "";
  } catch (error) {
    if (error.name !== "AbortError") place.textContent = error.message;
  }
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
