// The Ask tab: a question, its checked answer, and citations that open the source.

import { fileUrl, get, post } from "./api.js";
import { button, fill, h } from "./dom.js";
import { openPanel } from "./panel.js";
import { examiner, route, state } from "./state.js";

const EXAMPLES = ["Who owns the minerals?", "Who reserved the minerals?", "Are any liens open?", "Where is the break?"];
const LOOKS = { grounded: "CLEAN", partly_grounded: "HOLD", ungrounded: "BROKEN", no_answer: "Other" };
const EARLIER_SHOWN = 30;

// What is typed and shown survives a redraw, but not a move to another tract.
let kept = {};

function draft() {
  const { file, record, as_of: day } = route();
  const place = JSON.stringify([file, record, day]);
  if (kept.place !== place) kept = { place, question: "", given: "", checking: false, useModel: false, shown: null };
  return kept;
}

const badge = (label, words) => h(`span.${LOOKS[label]}`, h("span.verdict", words));

function answerCard({ answer, label_words: label, basis_words: basis, notes, places, recorded, outdated, warnings = [] }) {
  const quotations = answer.evidence.length ? answer.evidence : answer.nearest;
  const citation = ({ id, spans }) =>
    button("chip", id, () => openPanel({ spans }), { title: `Open ${places[id]}`, "data-key": `cite-${id}` });
  const claim = ({ text, cites, label: support, why }) =>
    h(
      `li.${LOOKS[support]}`,
      `${text} `,
      cites.map((id) => citation(quotations.find((one) => one.id === id))),
      support !== "grounded" && h("div.why", `${support === "ungrounded" ? "Ungrounded" : "Partly grounded"}: ${why}.`),
    );
  const quotation = (one) =>
    h("li", citation(one), " ", h("span.printed", places[one.id]), h("blockquote", one.quote));
  return h(
    "article.answer",
    { "aria-label": "Answer" },
    h("h2", answer.question),
    h("p.basis", badge(answer.label, label), " ", basis),
    outdated && h("p.notice", "The title file has changed since this was answered. Ask again for today's answer."),
    [...notes, ...warnings].map((note) => h("p.notice", note)),
    answer.claims.length > 0 && h("ul.claims", answer.claims.map(claim)),
    quotations.length > 0 && [
      h("h3", answer.evidence.length ? "Sources" : "Nearest passages"),
      h("ul.quotations", quotations.map(quotation)),
    ],
    h(
      "footer.note",
      recorded && h("a", { href: fileUrl(`answers/${answer.key}/proof`), download: "" }, "Download the proof"),
      h("span", "Key ", h("code", { title: answer.key }, answer.key.slice(0, 12))),
    ),
  );
}

function form(own) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h("button.primary", { "data-key": "ask-submit" }, "Ask");
  const question = h("input", {
    value: own.question,
    required: true,
    autocomplete: "off",
    placeholder: "Ask about owners, parties, dates, liens or breaks",
    "aria-label": "Question",
    "data-key": "question",
    oninput: ({ target }) => (own.question = target.value),
  });
  const given = h(
    "textarea",
    { rows: 3, hidden: !own.checking, "aria-label": "Answer to check", "data-key": "given", oninput: ({ target }) => (own.given = target.value) },
    own.given,
  );
  const tick = (name, label) => {
    const onchange = ({ target }) => {
      own[name] = target.checked;
      given.hidden = !own.checking;
    };
    return h("label", h("input", { type: "checkbox", checked: own[name], onchange, "data-key": name }), ` ${label}`);
  };
  async function onsubmit(event) {
    event.preventDefault();
    submit.disabled = true;
    const { record, as_of: day = "" } = route();
    const asking = { question: own.question, answer: own.checking ? own.given : null, use_model: own.useModel };
    try {
      own.shown = await post(fileUrl("answers"), { ...asking, record: Number(record), as_of: day, by: examiner() });
      await state.refresh();
    } catch (error) {
      fill(problem, error.message);
      submit.disabled = false;
    }
  }
  const example = (text) =>
    button("small", text, () => {
      own.question = question.value = text;
      element.requestSubmit();
    });
  const element = h(
    "form.ask",
    { onsubmit },
    h("div.line", question, submit),
    h(
      "div.choices",
      tick("checking", "Check an answer written elsewhere"),
      state.board.model && tick("useModel", `Send the passages to ${state.board.model}`),
    ),
    given,
    problem,
    !own.shown && h("div.offers", EXAMPLES.map(example)),
  );
  return element;
}

function earlier(answers, own) {
  const show = async (key) => {
    own.shown = await get(fileUrl(`answers/${key}`));
    own.question = own.shown.answer.question;
    await state.refresh();
  };
  const row = ({ key, question, label, label_words: words, at, by }) =>
    h(
      "li",
      button("value", question, () => show(key), { "data-key": key }),
      h("span.printed", `${by}, ${at.slice(0, 16).replace("T", " ")}`),
      badge(label, words),
    );
  return h("section.earlier", h("h2", "Asked before"), h("ul", answers.slice(0, EARLIER_SHOWN).map(row)));
}

export async function askSections() {
  const own = draft();
  const { answers, changed_at: changedAt } = await get(fileUrl("answers"));
  if (own.shown) own.shown.changedAt ??= changedAt;
  const outdated = own.shown?.outdated || own.shown?.changedAt !== changedAt;
  return [form(own), own.shown && answerCard({ ...own.shown, outdated }), answers.length > 0 && earlier(answers, own)];
}
