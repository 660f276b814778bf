// Starts the page, and keeps it in step with its address.

const VIEWS = {
  size: { title: "Size", build: sizeView },
  keepers: { title: "What would go", build: keepersView },
  flows: { title: "Flow graphs", build: flowView },
  saturated: { title: "Saturated calls", build: saturatedView },
  initialization: { title: "Initialization", build: initializationView },
  linking: { title: "Linking", build: linkingView },
  search: { title: "Search results", build: searchView },
};

function showHeader({ data, root, items }) {
  document.title = `${data.name}: build report`;
  document.querySelector("h1").textContent = data.name;
  const methods = formatCount(items.filter((item) => item.kind === "method").length, "method");
  document.getElementById("subtitle").textContent = `${formatBytes(data.file_bytes)} · ${methods} · ${data.builder}`;
  const parts = [
    ["Code", root.code, "#3b82d6"],
    ["Image heap", root.heap, "#3aa889"],
    ["Metadata", data.metadata_bytes, "#d9a03c"],
    ["Runtime and the rest", Math.max(0, data.file_bytes - root.all - data.metadata_bytes), "#98a2ae"],
  ];
  replace(document.getElementById("parts"),
    html("div", { class: "stack" }, parts.map(([, bytes, colour]) => html("div", { style: `flex: ${bytes}; background: ${colour}` }))),
    html("div", { class: "legend" }, parts.map(([name, bytes, colour]) =>
      html("span", {}, html("i", { style: `background: ${colour}` }), `${name} `, faint(formatBytes(bytes))))));
}

function start(model) {
  const search = document.getElementById("search");
  let shown = {};
  function show() {
    const { item, ...rest } = place.read();
    const name = Object.hasOwn(VIEWS, rest.view) ? rest.view : "size";
    // Selecting a node leaves the view as it is, with its filter and its scroll position.
    if (shown.key !== JSON.stringify(rest)) {
      shown = { key: JSON.stringify(rest), ...VIEWS[name].build(model, rest) };
      const tabs = Object.entries(VIEWS).filter(([view]) => view !== "search" || rest.query);
      replace(document.getElementById("tabs"), tabs.map(([view, { title }]) =>
        link({ view }, { "aria-current": view === name ? "page" : undefined }, title)));
      replace(document.getElementById("view"), shown.content);
      document.getElementById("tip").hidden = true;
      search.value = rest.query ?? "";
    }
    const node = model.nodes[Number(item)] ?? model.root;
    shown.select?.(node);
    showDetails(model, node);
  }
  search.addEventListener("input", () => {
    const address = place.with(search.value ? { view: "search", query: search.value } : { view: undefined, query: undefined });
    history[place.read().view === "search" ? "replaceState" : "pushState"](null, "", address);
    show();
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === search) document.querySelector("#view tbody a")?.click();
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    search.focus();
    search.select();
  });
  addEventListener("hashchange", show);
  showHeader(model);
  show();
}

const loading = unpack("data").then((data) => new Model(data));
loading.then(start).catch((error) => {
  document.getElementById("subtitle").textContent = `This report cannot be shown (${error}). It needs a browser from 2023 or later.`;
});
