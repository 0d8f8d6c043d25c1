// The table of maps, and the findings and switches of the one that the address names (#1 is the first).
// Text from maps only ever goes into text nodes.

const MOST_FINDINGS = 500;

function byId(id) {
  return document.getElementById(id);
}

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), {className});
  element.append(...children);
  return element;
}

function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function countSeverity(summary, severity) {
  return summary.findings.filter((finding) => finding.severity === severity).length;
}

function verdictBadge({verdict}) {
  return make("span", `badge ${verdict}`, verdict || "not played");
}

function makeRow({summary}, index) {
  const nameStart = summary.title.lastIndexOf("/") + 1;
  const folder = make("small", "folder", make("bdi", "", summary.title.slice(0, nameStart)));
  const link = Object.assign(make("a", "", folder, summary.title.slice(nameStart)), {href: `#${index + 1}`});
  const present = ["error", "warning", "note"].filter((severity) => countSeverity(summary, severity) > 0);
  const counts = present.map((severity) => countOf(countSeverity(summary, severity), severity)).join(", ");
  const row = make("tr", "", make("td", "", link, make("small", present[0] ?? "", counts)),
                   make("td", "", verdictBadge(summary)));
  row.addEventListener("click", () => location.assign(link.href));
  return row;
}

function makeSwitch(thing, onChange, ...decoration) {
  const box = Object.assign(make("input", ""), {type: "checkbox", checked: thing.shown});
  box.addEventListener("change", () => {
    thing.shown = box.checked;
    onChange();
  });
  return make("label", "", box, ...decoration, thing.name);
}

class Report {
  #data = JSON.parse(byId("data").textContent);
  #rows = this.#data.maps.map(makeRow);
  #viewer = new Viewer(byId("canvas"), (point) => this.#showPointer(point));
  #replay = new Replay(this.#viewer);
  #current = null;
  #scene = null;

  start() {
    const failures = this.#data.maps.map(({summary}) => countSeverity(summary, "error") > 0);
    byId("tally").textContent = `${countOf(failures.length, "map")}, ${failures.filter(Boolean).length} with errors`;
    for (const row of this.#rows) byId("maps").append(row);
    byId("filter").hidden = this.#rows.length < 10;
    byId("filter").addEventListener("input", ({target}) => {
      for (const row of this.#rows) row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase());
    });
    byId("zoom-in").addEventListener("click", () => this.#viewer.zoomBy(1.5));
    byId("zoom-out").addEventListener("click", () => this.#viewer.zoomBy(1 / 1.5));
    byId("zoom-fit").addEventListener("click", () => this.#viewer.fit());

    const open = () => {
      const named = Number(location.hash.slice(1)) - 1;
      if (this.#rows.length > 0) this.#open(named in this.#rows ? named : Math.max(failures.indexOf(true), 0));
    };
    addEventListener("hashchange", open);
    open();
  }

  async #open(index) {
    const map = this.#current = this.#data.maps[index], {summary} = map;
    this.#rows.forEach((row, each) => row.setAttribute("aria-current", each === index));
    this.#rows[index].scrollIntoView({block: "nearest"});
    document.title = `${summary.title} - tilec`;
    byId("title").textContent = summary.title;
    byId("verdict").replaceChildren(verdictBadge(summary));
    byId("description").textContent = summary.description ?? "";
    byId("stage").ariaBusy = true;
    const pins = this.#showFindings(summary);

    const pngs = map.images.map((number) => this.#data.images[number]);
    const scene = summary.scene ? await Scene.load(summary.scene, pngs, summary.layers) : null;
    if (map !== this.#current) return;
    this.#scene = scene;
    const badges = [...this.#showSwitches(scene), ...(scene ? pins : [])];
    byId("badges").replaceChildren(...badges.map((badge) => badge.element));
    this.#viewer.show(scene, badges);
    this.#replay.show(scene);
    byId("stage").ariaBusy = false;
  }

  // Returns the badges that mark the findings on the map.
  #showFindings({findings, notices = [], player}) {
    const pins = [];
    const cards = findings.slice(0, MOST_FINDINGS).map(({severity, code, message, remedy, source, place}, index) => {
      const card = make("button", severity, make("span", "badge", index + 1), make("span", "", message),
                        make("span", "faint", remedy), make("span", "faint", `${source} [${code}]`));
      card.disabled = !place;
      if (!place) return card;
      const pin = make("button", `badge ${severity}`, index + 1);
      const choose = () => {
        for (const each of cards) each.setAttribute("aria-current", each === card);
        card.scrollIntoView({block: "nearest"});
        if (this.#scene) this.#viewer.jumpTo(place);
      };
      for (const element of [card, pin]) element.addEventListener("click", choose);
      pins.push({element: pin, x: place[0] + place[2] / 2, y: place[1]});
      return card;
    });
    byId("findings").replaceChildren(...cards.map((card) => make("li", "", card)));

    const notes = notices.map((notice) => `Note: ${notice}.`);
    if (findings.length === 0) notes.unshift("None.");
    if (findings.length > cards.length) notes.unshift(`'tilec check' lists ${findings.length - cards.length} more.`);
    if (player) notes.push(`The player: ${player}.`);
    byId("notes").replaceChildren(...notes.map((note) => make("p", "", note)));
    return pins;
  }

  // Returns the badges that label the overlay.
  #showSwitches(scene) {
    const badges = [];
    const redraw = () => {
      for (const {element, feature} of badges) element.hidden = !feature.shown;
      this.#viewer.redraw();
    };
    byId("layers").replaceChildren(...(scene?.layers ?? []).map((layer) => makeSwitch(layer, redraw)).reverse());
    byId("features").replaceChildren(...(scene?.features ?? []).map((feature) => {
      for (const {text, x, y} of feature.labels) {
        const element = make("span", "badge", text);
        element.style.background = feature.colour;
        badges.push({element, x, y, feature});
      }
      const swatch = make("span", feature.boxes.length + feature.polygons.length > 0 ? "swatch area" : "swatch line");
      swatch.style.color = feature.colour;
      return makeSwitch(feature, redraw, swatch);
    }));
    return badges;
  }

  #showPointer(point) {
    byId("pointer").value = point ? this.#scene.describe(point) : "";
  }
}

new Report().start();
