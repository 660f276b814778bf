// The size view. Only tiles large enough to see are laid out, so its cost follows the screen, not the program.

const TITLE_HEIGHT = 17;
const SMALLEST_TILE = 14;

/** Fills the box with rows of tiles that are as square as can be. The nodes come largest first. */
function squarify(nodes, metric, { x, y, width, height }) {
  const tiles = [];
  const scale = (width * height) / nodes.reduce((sum, node) => sum + node[metric], 0);
  const area = (index) => nodes[index][metric] * scale;
  for (let start = 0, end = 0; start < nodes.length && area(start) >= SMALLEST_TILE; start = end) {
    const side = Math.min(width, height);
    let sum = 0;
    for (let best = Infinity; end < nodes.length; sum += area(end++)) {
      const square = ((sum + area(end)) / side) ** 2;
      const worst = Math.max(area(start) / square, square / area(end));
      if (worst > best) break;
      best = worst;
    }
    const depth = sum / side;
    for (let index = start, offset = 0; index < end; offset += area(index++) / depth) {
      const [node, length] = [nodes[index], area(index) / depth];
      tiles.push(width >= height
        ? { node, x, y: y + offset, width: depth, height: length }
        : { node, x: x + offset, y, width: length, height: depth });
    }
    if (width >= height) [x, width] = [x + depth, width - depth];
    else [y, height] = [y + depth, height - depth];
  }
  return tiles;
}

/** Appends the tiles within a node to `tiles`, each group before its members. */
function layOut(node, metric, box, tiles) {
  node.sorted ??= {};
  node.sorted[metric] ??= largestFirst(node.children.filter((child) => child[metric]), metric);
  for (const tile of squarify(node.sorted[metric], metric, box)) {
    tiles.push(tile);
    if (tile.node.children && tile.width > 56 && tile.height > 2.4 * TITLE_HEIGHT) {
      const inside = {
        x: tile.x + 2, y: tile.y + TITLE_HEIGHT, width: tile.width - 4, height: tile.height - TITLE_HEIGHT - 2,
      };
      layOut(tile.node, metric, inside, tiles);
    }
  }
  return tiles;
}

/** The application is warm and the JDK cool. Objects are greyer than code. */
function colourOf(node) {
  const [, origin, owner] = pathTo(node);
  const hue = (origin.is_application ? 12 : 160) + ((origin.id * 23 + (owner?.id ?? 0) * 7) % (origin.is_application ? 26 : 60));
  const lightness = { origin: 60, package: 69, class: 78 }[node.kind] ?? 88;
  return `hsl(${hue} ${node.children || node.code ? (origin.is_application ? 80 : 52) : 14}% ${lightness}%)`;
}

function drawTile(pen, { node, x, y, width, height }, metric) {
  pen.fillStyle = colourOf(node);
  pen.fillRect(x + 0.5, y + 0.5, width - 1, height - 1);
  if (width < 34 || height < 15) return;
  pen.save();
  pen.beginPath();
  pen.rect(x, y, width - 3, height - 1);
  pen.clip();
  pen.fillStyle = "#15191e";
  pen.font = `${node.children && node.kind !== "class" ? 600 : 400} 11px system-ui, sans-serif`;
  let label = node.kind === "constants" ? `constants of ${node.name}` : node.name;
  // Packages differ at their ends.
  while (node.kind === "package" && label.includes(".") && pen.measureText(label).width > width - 7) {
    label = label.slice(label.indexOf(".") + 1);
  }
  pen.fillText(label, x + 4, y + 12.5);
  const [size, end] = [formatBytes(node[metric]), pen.measureText(label).width + 10];
  pen.fillStyle = "#15191ea8";
  pen.font = "11px system-ui, sans-serif";
  if (end + pen.measureText(size).width + 3 < width) pen.fillText(size, x + end, y + 12.5);
  else if (!node.children && height > 30) pen.fillText(size, x + 4, y + 26);
  pen.restore();
}

function sizeView(model, { zoom, metric }) {
  const top = model.nodes[zoom]?.children ? model.nodes[zoom] : model.root;
  metric = Object.hasOwn(METRICS, metric) ? metric : "all";
  let [tiles, selected] = [[], null];
  const tileAt = ({ offsetX, offsetY }) =>
    tiles.findLast((it) => offsetX >= it.x && offsetX < it.x + it.width && offsetY >= it.y && offsetY < it.y + it.height);
  const canvas = html("canvas", {
    role: "img",
    "aria-label": "Treemap of sizes. The details list the same items.",
    click: (event) => place.go({ item: (tileAt(event)?.node ?? top).id }),
    dblclick(event) {
      const group = pathTo(tileAt(event)?.node).findLast((node) => node.children);
      if (group) place.go({ zoom: group.id });
    },
    mousemove(event) {
      const node = tileAt(event)?.node;
      if (!node) return showTip(event);
      showTip(event, html("b", {}, fullName(node)), html("br", {}), `${KINDS[node.kind]}, ${formatBytes(node[metric])}`);
    },
    mouseleave: showTip,
  });
  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas;
    [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    tiles = width && height ? layOut(top, metric, { x: 0, y: 0, width, height }, []) : [];
    for (const tile of tiles) drawTile(pen, tile, metric);
    const path = pathTo(selected);
    const chosen = tiles.findLast((tile) => path.includes(tile.node));
    [pen.lineWidth, pen.strokeStyle] = [2, "#15191e"];
    if (chosen) pen.strokeRect(chosen.x + 1, chosen.y + 1, chosen.width - 2, chosen.height - 2);
  }
  new ResizeObserver(draw).observe(canvas);
  const crumbs = pathTo(top).map((node, index) => [index > 0 && faint(" › "), link({ zoom: node.id, item: node.id }, {}, node.name)]);
  const hint = faint(` ${formatBytes(top[metric])} · click for details, double-click to zoom`);
  return {
    content: [
      html("div", { class: "bar" }, paragraph(crumbs, hint), choices(METRICS, metric, (metric) => place.go({ metric }))),
      html("div", { class: "map" }, canvas),
    ],
    select(node) {
      selected = node;
      draw();
    },
  };
}
