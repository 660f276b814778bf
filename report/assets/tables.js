// The views that are lists.

const ROWS = 100;

/** With `textOf`, it has a box that filters the rows by that text. */
function listView(introduction, rows, columns, textOf) {
  const sheet = html("div", { class: "scroll" });
  const show = (rows) => replace(sheet, rows.length ? table(rows, columns, ROWS) : paragraph(faint("Nothing matches.")));
  let texts;
  function input({ target }) {
    texts ??= rows.map((row) => textOf(row).toLowerCase());
    const words = target.value.toLowerCase().split(/\s+/);
    show(rows.filter((_, index) => words.every((word) => texts[index].includes(word))));
  }
  show(rows);
  const filter = textOf && html("input", { type: "search", placeholder: "Filter", "aria-label": "Filter", input });
  return { content: [html("div", { class: "bar" }, paragraph(faint(introduction)), filter), sheet] };
}

const nameColumn = (title) => ({ title, cell: (node) => nodeLink(node, true) });
const countColumn = (title, count) => ({ title, isNumber: true, cell: (row) => count(row).toLocaleString("en") });
const byKeptBytes = (items) => [...items].sort((a, b) => b.kept_bytes - a.kept_bytes);
const originOf = (node) => pathTo(node)[1];
const originColumn = { title: "From", isNumber: true, cell: (node) => faint(originOf(node)?.name) };
const nameAndOrigin = (node) => `${fullName(node)} ${originOf(node).name}`;

function searchView(model, { query }) {
  const found = model.search(query ?? "");
  const note = "A method that was inlined into all its callers before the analysis is not listed; jkiln why finds it.";
  return listView(`${formatCount(found.length, "result")}. ${note}`, found, [nameColumn("Name"), originColumn, bytesColumn("Size", (node) => node.all)]);
}

function keepersView(model) {
  return listView(
    "What would go if an item went: the item, and all that can be reached through it alone.",
    byKeptBytes(model.items.filter((item) => item.kept_bytes > item.bytes)),
    [nameColumn("Item"), originColumn, bytesColumn("Own size", (it) => it.bytes), bytesColumn("Would go", (it) => it.kept_bytes)],
    nameAndOrigin);
}

function saturatedView(model) {
  return listView(
    "So many classes reach these calls that the analysis stopped telling the places apart: each may call all the callees.",
    model.items.filter((item) => item.kind === "saturated").sort((a, b) => b.needs.length - a.needs.length),
    [
      { title: "Call", cell: (it) => link({ item: it.id }, {}, faint(qualifier(it)), shortName(it)) },
      countColumn("Places", (it) => it.sites.length),
      countColumn("Callees", (it) => it.needs.length),
      bytesColumn("Would go", (it) => it.kept_bytes),
    ],
    nameAndOrigin);
}

function initializationView(model) {
  const rank = (type) => 2 * originOf(type).is_application + (type.initialization.time === "run");
  const classes = model.classes.filter((type) => type.initialization).map((type) => [rank(type), fullName(type), type]);
  classes.sort((a, b) => b[0] - a[0] || (a[1] < b[1] ? -1 : 1));
  const late = classes.filter(([rank]) => rank % 2).length;
  const reason = ({ initialization }) => initialization.reason?.split("\n")[0] ?? "";
  return listView(
    `${formatCount(classes.length - late, "initializer")} ran at build time; ${late.toLocaleString("en")} will run at first use.`,
    classes.map((entry) => entry[2]),
    [
      { title: "Class", cell: (type) => link({ item: type.id }, {}, faint(qualifier(type)), type.name) },
      { title: "When", isNumber: true, cell: ({ initialization: { time } }) => html("span", { class: time === "run" ? "warm" : "faint" }, `${time} time`) },
      { title: "Because its initializer", cell: reason },
    ],
    (type) => `${nameAndOrigin(type)} ${type.initialization.time} time ${reason(type)}`);
}

function linkingView({ data }) {
  const ways = ["late", "evaluated", "offline"];
  const groups = ways.map((way) => data.dynamic_sites.filter((site) => site.way === way));
  const counts = groups.map((sites, index) => `${sites.length.toLocaleString("en")} ${ways[index]}`);
  return listView(
    `How each invokedynamic and dynamic constant is linked: ${counts.join(", ")}.`,
    groups.flat(),
    [
      { title: "Site", cell: (site) => site.place },
      { title: "Bootstrap method", cell: (site) => faint(site.bootstrap) },
      { title: "Linked", isNumber: true, cell: ({ way }) => html("span", { class: way === "late" ? "warm" : "faint" }, way) },
      { title: "Because linking it", cell: (site) => site.reason },
    ],
    (site) => `${site.place} ${site.bootstrap} ${site.way} ${site.reason}`);
}
