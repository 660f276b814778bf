// Draws a method's flow graph in layers, with values moving downwards.

const FLOW = { height: 38, gapX: 16, gapY: 30, letter: 6.7, longest: 40, widestRow: 1000 };

/** Drops packages, which the details still give. */
function abridge(text) {
  const plain = text.replace(/"(?:[^"\\]|\\.)*"|(?:[a-z]\w*\.)+(?=[A-Z])/g, (it) => (it[0] === '"' ? it : ""));
  return plain.length > FLOW.longest ? `${plain.slice(0, FLOW.longest - 1)}…` : plain;
}

function edgesOf(flows) {
  return flows.flatMap((flow, from) => [
    ...flow.uses.map((to) => ({ from, to, kind: "use" })),
    ...flow.observers.map((to) => ({ from, to, kind: "observer" })),
    ...(hasOwnPredicateEdge(flows, from) ? [{ from: flow.predicate, to: from, kind: "predicate" }] : []),
  ]);
}

/** One that would lie on top of another edge is left out. */
function hasOwnPredicateEdge(flows, id) {
  const predicate = flows[flows[id].predicate];
  return predicate && !predicate.uses.includes(id) && !predicate.observers.includes(id);
}

/** Gives each box a layer below all that lead to it. An edge that closes a cycle is left to point upwards. */
function assignLayers(boxes) {
  const order = [];
  for (const start of boxes) {
    const stack = start.next === undefined ? [start] : [];
    while (stack.length) {
      const box = stack.at(-1);
      box.next ??= 0;
      const source = box.sources[box.next++];
      if (!source) order.push(stack.pop());
      else if (source.next === undefined) stack.push(source);
    }
  }
  for (const box of order) box.layer = box.sources.reduce((layer, it) => Math.max(layer, (it.layer ?? -1) + 1), 0);
  // A constant or a field belongs just above its first user.
  for (const box of boxes.filter((it) => !it.sources.length && it.targets.length && it.flow.kind !== "parameter")) {
    box.layer = box.targets.reduce((layer, it) => Math.min(layer, it.layer - 1), Infinity);
  }
}

/** Puts each box as near as it can be to those that feed it, and returns the size of the whole. */
function arrange(boxes) {
  assignLayers(boxes);
  const layers = [];
  for (const box of boxes) (layers[box.layer] ??= []).push(box);
  let y = 4;
  for (const layer of layers.filter(Boolean)) {
    for (const box of layer) {
      const placed = box.sources.filter((it) => it.x !== undefined);
      box.wish = placed.reduce((sum, it) => sum + it.x + it.width / 2, 0) / (placed.length || 1);
    }
    layer.sort((a, b) => a.wish - b.wish);
    while (layer.length) {
      let [count, width] = [0, 0];
      while (count < layer.length && (!count || width + layer[count].width < FLOW.widestRow)) width += layer[count++].width + FLOW.gapX;
      const row = layer.splice(0, count);
      let end = -Infinity;
      for (const box of row) end = (box.x = Math.max(end, box.wish - box.width / 2)) + box.width + FLOW.gapX;
      const drift = row.reduce((sum, box) => sum + box.x + box.width / 2 - box.wish, 0) / count;
      for (const box of row) [box.x, box.y] = [box.x - drift, y];
      y += FLOW.height + FLOW.gapY;
    }
  }
  const left = boxes.reduce((x, box) => Math.min(x, box.x), 0) - 4;
  for (const box of boxes) box.x -= left;
  return { width: boxes.reduce((x, box) => Math.max(x, box.x + box.width), 0) + 4, height: y };
}

function curve(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width / 2, from.y + FLOW.height, to.x + to.width / 2, to.y];
  const bend = Math.min(60, Math.max(FLOW.gapY * 0.6, Math.abs(y2 - y1) / 2));
  // A long edge bows out, so that it does not seem to belong to the boxes that it passes.
  const bow = Math.abs(y2 - y1) > FLOW.gapY && Math.abs(x2 - x1) < 80 ? Math.max(from.width, to.width) * 0.6 : 0;
  return `M${x1} ${y1}C${x1 + bow} ${y1 + bend} ${x2 + bow} ${y2 - bend} ${x2} ${y2}`;
}

function drawFlows(flows, showsPredicates, choose) {
  const boxes = flows.map((flow) => {
    const subject = flow.kind === "call" ? flow.subject.replace(/\([^(]*$/, "") : flow.subject;
    const [title, state] = [`${flow.kind} ${abridge(subject || flow.filter || "")}`, abridge(flow.state)];
    return { flow, title, state, width: Math.max(title.length, state.length) * FLOW.letter + 14, sources: [], targets: [] };
  });
  const edges = edgesOf(flows).filter((edge) => showsPredicates || edge.kind !== "predicate");
  for (const { from, to } of edges) {
    boxes[to].sources.push(boxes[from]);
    boxes[from].targets.push(boxes[to]);
  }
  const size = arrange(boxes);
  const paths = edges.map((edge) => svg("path", { class: `edge ${edge.kind}`, d: curve(boxes[edge.from], boxes[edge.to]) }));
  const shapes = boxes.map(({ flow, title, state, x, y, width }, id) => {
    const classes = ["flow", flow.kind === "call" && "call", flow.saturated && "saturated", !flow.enabled && "disabled"];
    const click = () => {
      shapes.forEach((shape, index) => shape.classList.toggle("chosen", index === id));
      edges.forEach((edge, index) => paths[index].classList.toggle("chosen", edge.from === id || edge.to === id));
      choose(flow, flows[flow.predicate]);
    };
    return svg("g", { class: classes.filter(Boolean).join(" "), transform: `translate(${x} ${y})`, click },
      svg("rect", { width, height: FLOW.height, rx: 5 }),
      svg("text", { x: 7, y: 15 }, title),
      svg("text", { x: 7, y: 30, class: "state" }, state));
  });
  const marker = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, markerUnits: "userSpaceOnUse", orient: "auto" };
  return svg("svg", { class: "flows", ...size }, svg("marker", marker, svg("path", { d: "M0 0L8 4L0 8z" })), paths, shapes);
}

function flowDetails(model, method, flow, predicate) {
  const callees = flow.callees.map((id) => model.items[id]);
  const unlisted = flow.callee_count - callees.length;
  return [
    paragraph(faint("flow in "), link({}, { click: () => showDetails(model, method) }, shortName(method))),
    html("h2", {}, `${flow.kind} ${flow.subject}`),
    !flow.enabled && paragraph(faint("It never runs: its predicate holds no value.")),
    heading("Type state"), paragraph(flow.state),
    flow.saturated && html("p", { class: "warm" }, "Saturated: there are too many classes to list."),
    flow.filter && [heading("Lets in"), paragraph(flow.filter)],
    predicate && [heading("Predicate"), paragraph(`${predicate.kind} ${predicate.subject || predicate.filter || ""} ${predicate.state}`)],
    heading("Position"), html("pre", {}, flow.position.join("\n  inlined at ") || "shared by all methods"),
    callees.length > 0 && [nodeList("Callees", callees), unlisted > 0 && paragraph(faint(`and ${unlisted} more`))],
  ];
}

function flowView(model, { method: id, predicates }) {
  const method = model.items[id];
  if (method?.flow_block === undefined) {
    const methods = largestFirst(model.items.filter((item) => item.flow_block !== undefined));
    const open = (item) => link({ method: item.id, item: item.id }, {}, faint(qualifier(item)), shortName(item));
    const columns = [{ title: "Method", cell: open }, bytesColumn("Code", (item) => item.bytes)];
    return listView("Choose one of the application's methods, to see which types reach each of its operations.", methods, columns, fullName);
  }
  const sheet = html("div", { class: "scroll" });
  const choose = (...flows) => replace(document.getElementById("details"), flowDetails(model, method, ...flows));
  model.flowGraphs(method).then((graphs) => {
    replace(sheet, graphs.map(({ variant, flows }) => [graphs.length > 1 && heading(variant), drawFlows(flows, predicates !== "hide", choose)]));
    sheet.scrollLeft = (sheet.querySelector(".flow")?.getBoundingClientRect().x ?? 0) - sheet.clientWidth / 2;
  });
  const legend = faint(" · solid: values, dashed: observers, dotted: predicates, faded: dead");
  const toggle = choices({ show: "Predicates", hide: "Values only" }, predicates ?? "show", (predicates) => place.go({ predicates }));
  const title = paragraph(link({ method: undefined }, {}, "Methods"), faint(" › "), nodeLink(method), legend);
  return { content: [html("div", { class: "bar" }, title, toggle), sheet] };
}
