const STRONGEST_PMI = 3;
const quotesOf = (pair) => paged(pair.quotes, 5, quote, "quote");

function heatCell(pair) {
  if (!pair) return element("td", {});
  const button = element("button", {
    title: `${pair.scenario} and ${pair.feature}: ${plural(pair.count, "review")}, PMI ${pair.pmi.toFixed(1)}`,
    onclick: () => byId("cell").replaceChildren(element("h3", {}, button.title), quotesOf(pair)),
  }, number(pair.count));
  const strength = pair.count < data.min_count ? 0 : Math.max(0, Math.min(1, pair.pmi / STRONGEST_PMI));
  button.style.background = `color-mix(in srgb, var(--kind) ${55 * strength}%, transparent)`;
  return element("td", {}, button);
}

function heatMap({ scenarios, features, cells }) {
  const heading = (scope) => (name) => element("th", { scope }, name);
  return element("table", {},
    element("tr", {}, element("th", {}), ...features.map(heading("col"))),
    ...scenarios.map((name, at) => element("tr", {}, heading("row")(name), ...cells[at].map(heatCell))));
}

const pairRow = (pair) => opening("pair", [
  span("name", pair.scenario), span("name", pair.feature), span("number", number(pair.count)),
  span("number", `${(2 ** pair.pmi).toFixed(1)} ×`),
], () => [quotesOf(pair)]);

function gaps(what, sides) {
  const column = (label, items) => element("div", {},
    element("h3", {}, `${what} ${label} (${number(items.length)})`),
    paged(items, 8, (item) => element("div", {}, [item].flat().join(" + ")), "item"));
  return element("div", { className: "columns request" },
    column("that only customers name", sides.customers_only), column("that both name", sides.both),
    column("that only the maker names", sides.maker_only));
}

byId("heat").append(heatMap(data.heat));
byId("pairs").append(...(data.pairs.length
  ? [span("headings pair", span("", "Scenario"), span("", "Feature"), span("number", "Reviews"), span("number", "Over chance")),
    paged(data.pairs, 20, pairRow, "pair")]
  : [element("p", { className: "muted" }, `No pair is in ${plural(data.min_count, "review")} and clearly above chance.`)]));
if (!data.heat.scenarios.length) {
  byId("map").hidden = byId("pairs").hidden = true;
  byId("nothing").hidden = false;
  byId("nothing").append(data.sentences.with_scenario
    ? `No scenario came up together with a feature. ${plural(data.sentences.with_scenario, "sentence")} described a usage scenario.`
    : "No usage scenarios were found in these reviews.");
}
if (data.claims) {
  byId("claims").hidden = false;
  byId("claims").append(gaps("Scenarios", data.claims.scenarios), gaps("Features", data.claims.features), gaps("Pairs", data.claims.pairs));
}
frame([
  `${number(data.sentences.with_scenario)} of ${plural(data.sentences.all, "sentence")} describe a usage scenario.`,
  `Pairs are ranked by their count times their pointwise mutual information (PMI), and need ${plural(data.min_count, "review")} and a PMI of ${data.min_pmi} bits.`,
  "To change the words, edit lexicon.yaml and pass it back with --lexicon.",
]);
