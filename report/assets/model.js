// The report's data, as a tree (origin, package, class, item) whose leaves are also the nodes of a graph.

const METRICS = { all: "Everything", code: "Code", heap: "Image heap" };

async function unpack(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class Model {
  constructor(data) {
    this.data = data;
    this.items = data.items;
    this.classes = data.classes;
    // An item's index here is its index among the items.
    this.nodes = [...data.items];
    this.root = this.group({ name: data.name }, "executable", null);
    const origins = data.origins.map((origin) => this.group(origin, "origin", this.root));
    const packages = new Map();
    for (const type of data.classes) {
      const key = `${type.origin} ${type.package}`;
      if (!packages.has(key)) {
        packages.set(key, this.group({ name: type.package || "(no package)" }, "package", origins[type.origin]));
      }
      this.group(type, "class", packages.get(key));
    }
    data.items.forEach((item, id) => {
      item.id = id;
      item.parent = data.classes[item.class];
      item.all = item.bytes;
      item.code = item.kind === "method" ? item.bytes : 0;
      item.heap = item.bytes - item.code;
      if (item.kind !== "saturated") item.parent.children.push(item);
      for (let group = item.parent; group; group = group.parent) {
        group.all += item.all;
        group.code += item.code;
        group.heap += item.heap;
      }
    });
  }

  group(node, kind, parent) {
    Object.assign(node, { id: this.nodes.length, kind, parent, children: [], all: 0, code: 0, heap: 0 });
    parent?.children.push(node);
    this.nodes.push(node);
    return node;
  }

  /** The items that call or refer to this one. */
  users(item) {
    return this.items.filter((user) => user.needs.includes(item.id));
  }

  /** The items outside `node` that would go with it. */
  keptBy(node) {
    const kept = node.children ? this.cutOff(leavesOf(node)) : this.dominated(node);
    return kept.filter((item) => item.kind !== "saturated");
  }

  dominated(item) {
    if (!this.dominees) {
      this.dominees = this.items.map(() => []);
      for (const each of this.items) this.dominees[each.keeper]?.push(each);
    }
    const found = [...this.dominees[item.id]];
    for (const each of found) for (const below of this.dominees[each.id]) found.push(below);
    return found;
  }

  /** Dominators speak of one item at a time, so for several the graph is searched without them. */
  cutOff(removed) {
    const isSeen = new Uint8Array(this.items.length);
    for (const item of removed) isSeen[item.id] = 1;
    const pending = [...this.data.roots];
    while (pending.length) {
      const id = pending.pop();
      if (isSeen[id]) continue;
      isSeen[id] = 1;
      for (const need of this.items[id].needs) if (!isSeen[need]) pending.push(need);
    }
    return this.items.filter((item) => !isSeen[item.id]);
  }

  /** The steps from a node back to an entry point. A group's chain is that of its first item. */
  chain(node) {
    const steps = [];
    const first = node.children && leavesOf(node).reduce((a, b) => (a && a.id < b.id ? a : b), null);
    for (let item = node.children ? first : node; item; item = this.items[item.cause.from]) steps.push(item);
    return steps;
  }

  /** The nodes whose names have all the words: first those that end in the last word, and the largest first. */
  search(query) {
    this.names ??= this.nodes.map((node) => fullName(node).toLowerCase());
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const [named, others] = [[], []];
    for (const node of this.nodes) {
      const name = this.names[node.id];
      if (node.kind === "saturated" || !words.every((word) => name.includes(word))) continue;
      const isNamed = name.endsWith(words.at(-1)) || name.includes(`${words.at(-1)}(`);
      (isNamed && node.kind !== "constants" ? named : others).push(node);
    }
    return largestFirst(named).concat(largestFirst(others));
  }

  async flowGraphs(item) {
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    }
    return new Map(await unpack(`flows-${item.flow_block}`)).get(item.id);
  }
}

function leavesOf(node) {
  return node.children ? node.children.flatMap(leavesOf) : [node];
}

function largestFirst(nodes, metric = "all") {
  return [...nodes].sort((a, b) => b[metric] - a[metric]);
}

/** From the executable down to the node. */
function pathTo(node) {
  return node ? [...pathTo(node.parent), node] : [];
}

function shortName(node) {
  return node.children ? node.name : `${node.parent.name}.${node.name}`;
}

/** What comes before the short name. */
function qualifier(node) {
  const name = (node.children ? node : node.parent).package;
  return name ? `${name}.` : "";
}

function fullName(node) {
  return qualifier(node) + shortName(node);
}
