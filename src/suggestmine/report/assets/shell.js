"use strict";
const data = JSON.parse(document.getElementById("data").textContent);
const CONTEXT = 400;
const byId = (id) => document.getElementById(id);
const number = (value) => value.toLocaleString("en");
const percent = (share) => (share > 0 && share < 0.001 ? "<0.1%" : `${(100 * share).toFixed(1)}%`);
const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const passages = data.passages.map(([text, file, row, date, rating, group]) => (
  { text, file, row, date, rating, group }
));

// Children that are strings become text nodes, so a review is never parsed as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}
const span = (className, ...children) => element("span", { className }, ...children);

function bar(fraction) {
  const filled = span("");
  filled.style.width = `${100 * fraction}%`;
  return span("bar", filled);
}

// Draws a page of items at a time, which keeps a report of any size quick.
function paged(items, size, draw, noun) {
  const list = element("div", {});
  const more = element("button", { className: "more", onclick: () => show(size * 3) });
  let shown = 0;
  function show(count) {
    more.before(...items.slice(shown, shown + count).map(draw));
    shown = Math.min(items.length, shown + count);
    more.textContent = `Show more (${plural(items.length - shown, noun)} left)`;
    more.hidden = shown === items.length;
  }
  list.append(more);
  show(size);
  return list;
}

function quote([index, start, end]) {
  const { text, file, row, date, rating, group } = passages[index];
  const from = Math.max(0, start - CONTEXT);
  const source = `${data.files.length > 1 ? `${data.files[file]}, ` : ""}row ${row}`;
  const details = [rating !== null && `rated ${rating}`, date, group, source].filter(Boolean);
  return element("blockquote", {},
    (from ? "…" : "") + text.slice(from, start),
    element("mark", {}, text.slice(start, end)),
    text.slice(end, end + CONTEXT) + (end + CONTEXT < text.length ? "…" : ""),
    element("small", {}, details.join(" · ")));
}

// A row whose content is drawn when it is first opened.
function opening(className, cells, content) {
  const row = element("details", {}, element("summary", { className }, ...cells));
  row.addEventListener("toggle", () => row.append(element("div", {}, ...content())), { once: true });
  return row;
}

// The line under the title, and the account of the rows with a page's own remarks.
function frame(remarks) {
  byId("summary").textContent = [
    data.files.length > 3 ? plural(data.files.length, "file") : data.files.join(", "),
    `${number(data.analysed)} of ${plural(data.read, "row")} analysed`,
    data.dates.length && data.dates.join(" to "),
  ].filter(Boolean).join(" · ");
  const skipped = Object.entries(data.skipped).map(([why, count]) => `${number(count)} ${why}`);
  byId("about").append(...[
    `${plural(data.read, "row")} read, ${number(data.analysed)} analysed${skipped.length ? `. Skipped: ${skipped.join(", ")}` : ""}.`,
    ...data.files.map((file, at) => `${file} (${data.columns[at]}).`),
    ...data.notes,
    "A count is a number of distinct reviews. Rows are numbered from the first data row.",
    ...remarks,
    "Made with suggestmine. A model picked and grouped the sentences and makes mistakes, so read the quotes before you act.",
  ].filter(Boolean).map((text) => element("p", {}, text)));
}

