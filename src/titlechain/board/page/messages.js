// Notices of what changed or went wrong. They stay until dismissed or replaced.

import { button, byId, h } from "./dom.js";

export function clearMessages(kind = ".message") {
  for (const message of byId("messages").querySelectorAll(kind)) message.remove();
}

export function notify(look, title, ...content) {
  const close = button("close", "×", () => message.remove(), { "aria-label": "Dismiss" });
  const message = h(`section.message.${look}`, close, h("h2", title), content);
  byId("messages").prepend(message);
  byId("messages").scrollTo(0, 0);
  return message;
}

export function showError(error) {
  clearMessages(".failure");
  notify("error.failure", "That did not work", h("p", { role: "alert" }, error.message));
}

export const verdictBadge = (verdict, label = verdict) => h(`span.verdict.${verdict}`, label);

export function changesOf(changes) {
  if (!changes.length) return h("p", "No verdict, requirement or share changed.");
  return changes.map(({ tract, verdict_before: before, verdict, lines }) => [
    h(
      "p",
      before && before !== verdict && [verdictBadge(before), " → "],
      verdict ? verdictBadge(verdict) : "Removed:",
      ` ${tract}`,
    ),
    h("ul", lines.slice(0, 60).map((line) => h("li", line)), lines.length > 60 && h("li", "…")),
  ]);
}
