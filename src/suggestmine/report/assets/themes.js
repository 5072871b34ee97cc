const KINDS = { request: "Requests", problem: "Problems", tip: "Tips" };
let kind = Object.keys(KINDS).find((key) => data.themes.some((theme) => theme.kind === key)) ?? "request";

function flags(theme) {
  const all = [theme.trend?.direction, theme.new && "new", theme.status];
  return all.filter((flag) => flag && flag !== "steady" && flag !== "open");
}
const title = (theme) => [span("name", theme.name), ...flags(theme).map((flag) => span(`badge ${flag}`, flag))];

function chart(theme, className) {
  const { periods, unit } = data.timeline;
  const shares = periods.map((period, at) => theme.trend.reviews[at] / (period.reviews || 1));
  const highest = Math.max(...shares) || 1;
  const columns = periods.map((period, at) => {
    const column = span(period.partial ? "partial" : "");
    column.style.height = `${(100 * shares[at]) / highest}%`;
    column.title = `${unit} from ${period.start}${period.partial ? " (partial)" : ""}: `
      + `${percent(shares[at])}, ${number(theme.trend.reviews[at])} of ${plural(period.reviews, "review")}`;
    return column;
  });
  return { node: span(className, ...columns), highest: Math.max(...shares) };
}

function history(theme) {
  const { periods, unit, recent } = data.timeline;
  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const part = (from, to) => {
    const hits = sum(theme.trend.reviews.slice(from, to));
    const total = sum(periods.slice(from, to).map((period) => period.reviews));
    return `${percent(hits / (total || 1))} (${number(hits)} of ${number(total)})`;
  };
  const { node, highest } = chart(theme, "chart large");
  const verdict = theme.trend.direction === "steady" ? "no clear change" : theme.trend.direction;
  return [
    element("h3", {}, `Share of reviews by ${unit}, peak ${percent(highest)}. Pale bars are partial periods.`),
    node,
    span("axis", span("", periods[0].start), span("", periods.at(-1).start)),
    element("p", {}, `Since ${periods.at(-recent).start}: ${part(-recent)}. Before: ${part(0, -recent)}. Trend: ${verdict}.`),
  ];
}

function comparison(theme) {
  const counts = new Map(Object.entries(theme.by));
  const rows = data.by.reviews.map(([group, total]) => ({ group, total, count: counts.get(group) ?? 0 }));
  const highest = rows.reduce((most, row) => Math.max(most, row.count / row.total), 0) || 1;
  const list = paged(rows, 8, ({ group, total, count }) => element("div", { className: "comparison" },
    span("", group), bar(count / total / highest),
    span("number", `${percent(count / total)} (${number(count)} of ${number(total)})`)), "group");
  return [element("h3", {}, `By ${data.by.column}`), list];
}

function themeRow({ theme, mentions, reviews }) {
  const [index, start, end] = mentions[0];
  const whole = reviews === theme.reviews;
  const moods = Object.entries(theme.sentiment).filter(([, count]) => count);
  const row = opening("theme", [
    span("", ...title(theme), element("small", {}, `“${passages[index].text.slice(start, Math.min(end, start + 300))}”`)),
    span("number name", whole ? number(reviews) : `${number(reviews)}/${number(theme.reviews)}`),
    span("number", percent(theme.share)),
    span("number", theme.mean_rating?.toFixed(1)),
    theme.trend ? chart(theme, "chart").node : span(""),
  ], () => [
    ...(theme.trend ? history(theme) : []),
    ...(data.by ? comparison(theme) : []),
    element("h3", {}, whole
      ? `${plural(mentions.length, "quote")}: ${moods.map(([mood, count]) => `${number(count)} ${mood}`).join(", ")}`
      : `${plural(mentions.length, "matching quote")}`),
    paged(mentions, 6, quote, "quote"),
  ]);
  return Object.assign(row, { id: `theme-${theme.id}` });
}

function matching() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [flag, rating, since] = ["flag", "rating", "since"].map((id) => byId(id).value);
  const group = data.by?.reviews[byId("group").selectedIndex - 1]?.[0];
  const hasWords = (text) => words.every((word) => text.toLowerCase().includes(word));
  const keep = (mentions, named) => mentions.filter(([index, start, end]) => {
    const passage = passages[index];
    return (!rating || (passage.rating !== null && Math.round(passage.rating) === Number(rating)))
      && (!since || passage.date >= since)
      && (group === undefined || passage.group === group)
      && (named || hasWords(passage.text.slice(start, end)));
  });
  const themes = data.themes.filter((theme) => !flag || flags(theme).includes(flag)).map((theme) => {
    const mentions = keep(theme.mentions, hasWords(theme.name));
    const rows = new Set(mentions.map(([index]) => `${passages[index].file} ${passages[index].row}`));
    return { theme, mentions, reviews: rows.size };
  }).filter((found) => found.reviews).sort((a, b) => b.reviews - a.reviews);
  return Object.fromEntries(Object.keys(KINDS).map((key) => [key, {
    themes: themes.filter((found) => found.theme.kind === key),
    oneOffs: flag ? [] : keep(data.oneOffs[key], !words.length),
  }]));
}

function explore() {
  const found = matching();
  const { themes, oneOffs } = found[kind];
  byId("explore").className = kind;
  byId("tabs").replaceChildren(...Object.entries(KINDS).map(([key, label]) => {
    const quotes = found[key].themes.reduce((sum, each) => sum + each.mentions.length, found[key].oneOffs.length);
    return element("button", {
      role: "tab", ariaSelected: String(key === kind), title: plural(quotes, "quote"),
      onclick: () => { kind = key; explore(); },
    }, `${label} (${number(quotes)})`);
  }));
  const rated = data.themes.some((theme) => theme.mean_rating !== null);
  const headings = ["Reviews", "Share", rated && "Rating", data.timeline && `By ${data.timeline.unit}`];
  byId("themes").replaceChildren(...(themes.length
    ? [span("headings theme", span("", plural(themes.length, "theme")), ...headings.map((text) => span("number", text))),
      paged(themes, 25, themeRow, "theme")]
    : [element("p", { className: "muted" }, `No ${kind} themes to show.`)]));
  byId("one-offs").replaceChildren(...(oneOffs.length
    ? [element("h2", {}, `One-offs (${number(oneOffs.length)})`),
      element("small", {}, "Said only once, or too vague to place in a theme."),
      paged(oneOffs, 8, quote, "quote")]
    : []));
}

function reveal(theme) {
  kind = theme.kind;
  for (const filter of byId("filters").children) filter.value = "";
  explore();
  const row = byId(`theme-${theme.id}`);
  row.open = true;
  row.scrollIntoView();
}

function leaders(key) {
  const themes = data.themes.filter((theme) => theme.kind === key).slice(0, 8);
  const rows = themes.map((theme) => element("button", { className: "leader", onclick: () => reveal(theme) },
    span("", ...title(theme)), span("number", plural(theme.reviews, "review")), bar(theme.reviews / themes[0].reviews)));
  const strays = data.oneOffs[key].length;
  const none = strays ? `None came up twice. See the ${plural(strays, "one-off")} below.` : "None found.";
  return element("section", { className: key }, element("h2", {}, `Top ${KINDS[key].toLowerCase()}`),
    ...(rows.length ? rows : [element("p", { className: "muted" }, none)]));
}

function addOptions(id, options) {
  for (const [value, label] of options) byId(id).append(element("option", { value }, label));
  byId(id).hidden = byId(id).options.length < 2;
}

function opinionSummary() {
  const most = Math.max(...data.aspects.flatMap((each) => [each.positive.reviews, each.negative.reviews]));
  const side = (className, { reviews, opinions }) => span(`side ${className}`,
    span("number name", number(reviews)), bar(reviews / most), element("small", {}, opinions.join(", ")));
  const quotes = (className, label, { mentions }) => element("div", { className },
    element("h3", {}, `${label}: ${plural(mentions.length, "quote")}`), paged(mentions, 4, quote, "quote"));
  const aspectRow = ({ name, positive, negative }) => opening("aspect",
    [span("name", name), side("tip", positive), side("problem", negative)],
    () => [element("div", { className: "columns" }, quotes("tip", "Positive", positive), quotes("problem", "Negative", negative))]);
  const scenarioRow = ({ name, reviews, mentions }) => opening("counted",
    [span("name", name), span("number", plural(reviews, "review"))], () => [paged(mentions, 4, quote, "quote")]);
  byId("aspects").append(
    span("headings aspect", span("", "Aspect"), span("", "Positive reviews"), span("", "Negative reviews")),
    paged(data.aspects, 10, aspectRow, "aspect"));
  byId("situations").append(paged(data.scenarios, 6, scenarioRow, "situation"));
  byId("aspects").hidden = !data.aspects.length;
  byId("situations").hidden = !data.scenarios.length;
}

byId("leaders").append(leaders("request"), leaders("problem"));
opinionSummary();
frame([
  data.hidden && `${plural(data.hidden, "theme")} hidden in themes.yaml.`,
  "A share is of all analysed reviews. A review that both praises and blames an aspect counts on each side.",
  data.timeline && "Rising and falling compare the latest quarter of the periods with the rest, and are shown only when chance is an unlikely cause.",
]);
const ratings = new Set(passages.filter((each) => each.rating !== null).map((each) => Math.round(each.rating)));
addOptions("rating", [...ratings].sort((a, b) => a - b).map((value) => [value, `Rated ${value}`]));
addOptions("flag", [...new Set(data.themes.flatMap(flags))].sort().map((flag) => [flag, `Only ${flag}`]));
addOptions("since", (data.timeline?.periods ?? []).slice(1).reverse().map(({ start }) => [start, `Since ${start}`]));
addOptions("group", data.by ? [["", `Any ${data.by.column}`], ...data.by.reviews.map(([group]) => [group, group])] : []);
byId("filters").addEventListener("input", explore);
explore();
