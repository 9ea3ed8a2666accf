// The form for each kind of decision: its title, its fields, and the choice that they make.

import { input, option, select, suggestions, textArea } from "./dialog.js";
import { button, h } from "./dom.js";
import { state } from "./state.js";

const name = (label, field, value) => input(label, field, value, { list: "names", required: true });
const kindOfInstrument = (value) =>
  input("Kind of instrument", "label", value, { list: "labels", required: true, placeholder: "Warranty Deed" });
const explained = (text) => h("p.hint", text);

const twoNames = (title, hint) => ({ names = [] }) => ({
  title,
  fields: [explained(hint), name("Name", "one", names[0]), name("Other name", "other", names[1])],
  choice: (data) => ({ names: [data.get("one"), data.get("other")] }),
});

const settling = (title) => ({ requirement, problem, holders, under = [] }) => ({
  title: `${title} ${requirement}`,
  fields: [
    explained(problem),
    holders &&
      h(
        "fieldset",
        h("legend", "The grantor succeeded to the whole share of"),
        holders.map((holder) => option("checkbox", "under", holder, holder, under.includes(holder))),
        explained("With no owner ticked, the grantor's line remains a claim and the owners do not change."),
      ),
  ],
  choice: (data) => ({
    requirement,
    under: data.getAll("under"),
    claim_stands: Boolean(holders) && !data.has("under"),
  }),
});

function heirs({ entry, decedent, shares }) {
  const row = ([taker, share] = [], required = false) =>
    h("div.pair", input("Taker", "taker", taker, { list: "names", required }), input("Share", "share", share, { required }));
  const rows = h("div.rows", [...shares, []].map((pair, index) => row(pair, index === 0)));
  return {
    title: `Heirs of ${decedent}`,
    fields: [
      explained("Give each share as a part of what the decedent had, such as 1/3, or write “life”."),
      rows,
      h("div", button("small", "Another taker", () => rows.append(row()))),
    ],
    choice(data) {
      const given = data.getAll("share");
      const pairs = data.getAll("taker").map((taker, index) => [taker, given[index]]);
      return { entry, decedent, shares: pairs.filter(([taker, share]) => taker || share) };
    },
  };
}

function correct({ entry, field, value, texts = {} }, choices) {
  const text = textArea("It should read", "value", value);
  const fields = entry === "header" ? choices.header_fields : choices.entry_fields;
  const onchange = (event) => (text.lastChild.value = texts[event.target.value] ?? "");
  return {
    title: entry === "header" ? "Correct the header" : `Correct ${entry}`,
    fields: [select("Field", "field", fields, field, { onchange }), text],
    choice: (data) => ({ entry, field: data.get("field"), value: data.get("value") }),
  };
}

function addEntry(values) {
  const plain = (label, field, placeholder) => input(label, field, values[field], { placeholder });
  const names = "label grantor grantee executed recorded reference interest land remarks".split(" ");
  return {
    title: "Add an entry",
    fields: [
      explained("If you have the instrument itself, add its file instead."),
      kindOfInstrument(values.label),
      h(
        "div.pair",
        input("Grantor", "grantor", values.grantor, { list: "names" }),
        input("Grantee", "grantee", values.grantee, { list: "names" }),
        plain("Executed", "executed", "1975-06-30"),
        plain("Recorded", "recorded", "1975-07-02"),
        plain("Reference", "reference", "Book 12, Page 34"),
        plain("Interest", "interest", "1/2 of the minerals"),
        plain("Land", "land"),
        plain("Remarks", "remarks"),
      ),
    ],
    choice: (data) => ({ fields: Object.fromEntries(names.map((one) => [one, data.get(one)])) }),
  };
}

const confirming = (title, hint, choice) => ({ title, fields: [explained(hint)], choice: () => choice });

export const FORMS = {
  "same-party": twoNames("Join two names", "They will be one party throughout this record."),
  "keep-apart": twoNames("Keep two names apart", "No rule or recital will join them."),
  waive: settling("Waive"),
  met: settling("Settle"),
  heirs,
  correct,
  "add-entry": addEntry,
  reclassify: ({ entry }) => ({
    title: `Reclassify ${entry}`,
    fields: [kindOfInstrument()],
    choice: (data) => ({ entry, label: data.get("label") }),
  }),
  "double-fraction": ({ entry }) => ({
    title: `The double fraction in ${entry}`,
    fields: [
      option("radio", "reading", "product", "The product: 1/2 of 1/8 is 1/16, and a royalty is fixed"),
      option("radio", "reading", "first-fraction", "The first fraction: 1/2 of 1/8 is 1/2, and a royalty floats"),
    ],
    choice: (data) => ({ entry, reading: data.get("reading") }),
  }),
  "map-column": ({ heading }) => ({
    title: `Map the column “${heading}”`,
    fields: [select("It holds", "field", state.board.column_fields)],
    choice: (data) => ({ heading, field: data.get("field") }),
  }),
  "map-label": ({ printed }) => ({
    title: `Map the label “${printed}”`,
    fields: [explained("This applies to every entry with that label in the title file."), kindOfInstrument()],
    choice: (data) => ({ printed, label: data.get("label") }),
  }),
  canonical: ({ concept, options }) => ({
    title: `The value of “${concept}”`,
    fields: [
      explained("The audit will measure each statement against this. No document is changed."),
      input("It is", "value", "", { list: "options", required: true }),
      suggestions("options", options),
    ],
    choice: (data) => ({ concept, value: data.get("value") }),
  }),
  exclude: ({ entry }) =>
    confirming(`Exclude ${entry}`, "It stays on the runsheet, but has no effect.", { entry }),
  "remove-source": ({ source }) =>
    confirming(`Set aside ${source}`, "It stays in the title file, but is no longer read.", { source }),
  withdraw: ({ decision }) =>
    confirming(`Withdraw ${decision}`, "The decision and its withdrawal both stay in the log.", { decision }),
};
