// The panel that tells about the selected node.

const LISTED = 8;

function nodeList(title, nodes, bytes = (node) => node.all) {
  const sorted = [...nodes].sort((a, b) => bytes(b) - bytes(a));
  const label = title && heading(`${title} (${nodes.length.toLocaleString("en")})`);
  return nodes.length > 0 && [label, table(sorted, [{ cell: (node) => nodeLink(node) }, bytesColumn("", bytes)], LISTED)];
}

/** The file and the line of a frame, if it has them. */
function positionText(at) {
  return html("span", { title: at }, at.match(/\(([^()]+:\d+)\)$/)?.[1] ?? at);
}

function causeText(model, { how, at, from, receiver }) {
  const type = model.classes[receiver];
  return [
    faint(how, at ? [" at ", positionText(at)] : from !== undefined && " in"),
    type && paragraph(faint("on "), nodeLink(type), type.instance && [faint(", which "), instanceText(model, type.instance)]),
  ];
}

function instanceText(model, { how, at, from }) {
  return from === undefined ? faint(how) : [faint(`${how} at `), link({ item: from }, {}, positionText(at))];
}

function chainSection(model, node) {
  const steps = node === model.root ? [] : model.chain(node);
  const cell = (item) => html("div", {}, paragraph(nodeLink(item)), causeText(model, item.cause));
  return steps.length > 0 && [heading("Why it is here"), table(steps, [{ cell }], 25, { class: "chain" })];
}

function retentionSection(model, node) {
  if (node === model.root) return [];
  const kept = model.keptBy(node);
  const bytes = kept.reduce((sum, item) => sum + item.bytes, 0);
  const keeper = model.items[node.keeper];
  const total = html("b", { id: "would-go" }, formatBytes(node.all + bytes));
  return [
    heading("What would go if it went"),
    kept.length
      ? paragraph(total, `: ${formatBytes(node.all)} of its own, and ${formatCount(kept.length, "item")} that nothing else leads to.`)
      : paragraph(total, ": nothing else depends on it alone."),
    nodeList("", kept),
    keeper && paragraph(faint("Every path to it leads through "), nodeLink(keeper)),
  ];
}

function classSection(model, { initialization, instance }) {
  const initializer = model.items[initialization?.initializer];
  const [reason, ...frames] = (initialization?.reason ?? "").trimEnd().split("\n");
  return [
    initialization && [
      heading("Initialization"),
      paragraph(`At ${initialization.time} time`, reason && `, because its initializer ${reason}`),
      frames.length > 0 && html("pre", {}, frames.map((frame) => frame.trim()).join("\n")),
      initializer && paragraph(nodeLink(initializer)),
    ],
    instance && [heading("Instances"), paragraph(faint("It "), instanceText(model, instance))],
  ];
}

function sizeText(node) {
  if (node.children) return `${formatBytes(node.code)} of code, ${formatBytes(node.heap)} of image heap`;
  if (node.kind === "saturated") return `${formatCount(node.sites.length, "place")}, ${formatCount(node.needs.length, "callee")}`;
  if (node.kind !== "method") return `${formatBytes(node.bytes)} of image heap`;
  return node.bytes ? `${formatBytes(node.bytes)} of code` : "No code of its own: the optimizer has inlined or removed every call.";
}

function showDetails(model, node) {
  const panel = document.getElementById("details");
  const owners = pathTo(node.parent).slice(1).map((owner, index) => [faint(index ? " › " : " in "), link({ item: owner.id }, {}, owner.name)]);
  const site = ({ from, at }) => link({ item: from }, {}, at);
  replace(panel,
    paragraph(faint(KINDS[node.kind]), owners),
    html("h2", {}, shortName(node)),
    paragraph(sizeText(node)),
    node.all > 0 && node !== model.root &&
      link({ view: "size", zoom: (node.children ? node : node.parent).id, metric: undefined }, { class: "button" }, "Show in the map"),
    node.flow_block !== undefined && link({ view: "flows", method: node.id }, { class: "button" }, "Flow graph"),
    node.kind === "class" && classSection(model, node),
    node.children && nodeList("Contents", node.children),
    retentionSection(model, node),
    chainSection(model, node),
    node.sites && [heading("Places"), table(node.sites, [{ cell: site }], LISTED)],
    node.needs && [nodeList("Needs", node.needs.map((id) => model.items[id])), !node.sites && nodeList("Needed by", model.users(node))]);
  panel.scrollTop = 0;
}
