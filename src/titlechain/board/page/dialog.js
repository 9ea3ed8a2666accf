// A modal form. It stays open, with what was typed, until `submit` succeeds.

import { button, fill, h } from "./dom.js";

export function openDialog({ title, content, action, submit }) {
  const problem = h("p.problem", { role: "alert" });
  const confirm = submit && h("button.primary", action);
  const cancel = button("", submit ? "Cancel" : "Close", () => dialog.close());
  const form = h("form", h("h2", title), content, problem, h("footer", cancel, confirm));
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await submit(new FormData(form));
      dialog.close();
    } catch (error) {
      fill(problem, error.message);
      confirm.disabled = false;
      confirm.focus();
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  [...form.querySelectorAll("input[required], select[required]")].find((one) => !one.value)?.focus();
  return dialog;
}

export const input = (label, name, value = "", properties = {}) =>
  h("label", h("span", label), h("input", { name, value, autocomplete: "off", ...properties }));

export const textArea = (label, name, value = "") =>
  h("label", h("span", label), h("textarea", { name, rows: 3 }, value));

export const select = (label, name, options, chosen, properties = {}) =>
  h(
    "label",
    h("span", label),
    h(
      "select",
      { name, required: true, ...properties },
      h("option", { value: "" }, "Choose…"),
      options.map((value) => h("option", { value, selected: value === chosen }, value.replaceAll("_", " "))),
    ),
  );

export const option = (type, name, value, label, checked = false) =>
  h("label.option", h("input", { type, name, value, checked, required: type === "radio" }), h("span", label));

export const suggestions = (id, values) =>
  h("datalist", { id }, values.map((value) => h("option", { value })));
