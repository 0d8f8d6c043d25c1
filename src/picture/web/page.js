// The findings, switches and picture of the map that is chosen.

const MOST_FINDINGS = 500;

function makeSwitch(thing, onChange, ...decoration) {
  const box = Object.assign(make("input", ""), {type: "checkbox", checked: thing.shown, disabled: thing.isEmpty});
  box.addEventListener("change", () => {
    thing.shown = box.checked;
    onChange();
  });
  return make("label", "", box, ...decoration, thing.name, ...(thing.isEmpty ? [make("span", "faint", " empty")] : []));
}

// On a phone, the table and the findings push the picture off the screen.
function revealPicture() {
  document.querySelector("main").scrollIntoView({block: "nearest"});
}

class Report {
  #data = JSON.parse(byId("data").textContent);
  #viewer = new Viewer(byId("canvas"), byId("pointer"));
  #replay = new Replay(this.#viewer);
  #opened = 0;  // Counts, so that a map that loads late does not replace the next one.
  #scene = null;

  start() {
    byId("zoom-in").addEventListener("click", () => this.#viewer.zoomBy(1.5));
    byId("zoom-out").addEventListener("click", () => this.#viewer.zoomBy(1 / 1.5));
    byId("zoom-fit").addEventListener("click", () => this.#viewer.fit());
    byId("maps").addEventListener("click", revealPicture);
    new MapList(this.#data.maps.map((map) => map.summary), (index, path) => this.#open(index, path)).follow();
  }

  async #open(index, path) {
    const opened = ++this.#opened, map = this.#data.maps[index];
    const {summary, images} = map ?? {summary: {findings: []}, images: []};
    document.title = `${path} - tilec`;
    byId("title").textContent = path;
    byId("verdict").replaceChildren(map ? verdictBadge(summary) : "");
    byId("description").textContent = summary.description ?? "";
    byId("stage").ariaBusy = true;
    byId("details").hidden = !map;
    byId("details").scrollTop = 0;
    this.#scene = null;
    const pins = this.#showFindings(summary);

    const pngs = images.map((number) => this.#data.images[number]);
    const scene = summary.scene ? await Scene.load(summary.scene, pngs, summary.layers) : null;
    if (opened !== this.#opened) return;
    this.#scene = scene;
    byId("canvas").hidden = byId("zoom").hidden = !scene;
    byId("no-picture").hidden = Boolean(scene);
    byId("no-picture").replaceChildren(
      make("strong", "", map ? "This map could not be read." : "This report has no such map."),
      map ? summary.findings[0]?.message ?? "" : "Choose one from the table.");
    const badges = [...this.#showSwitches(scene), ...pins];
    byId("badges").replaceChildren(...badges.map((badge) => badge.element));
    this.#replay.show(scene);
    this.#viewer.show(scene, badges);
    this.#replay.choose(0, 0);
    byId("stage").ariaBusy = false;
  }

  // Returns the badges that mark the findings on the map.
  #showFindings({findings, notices = [], player}) {
    const pins = [];
    const cards = findings.slice(0, MOST_FINDINGS).map((finding, index) => {
      const {severity, code, message, remedy, source, place, run} = finding;
      const card = make(place ? "button" : "div", `finding ${severity}`, make("span", "badge", index + 1),
                        make("span", "", message), make("span", "faint", remedy),
                        make("span", "faint", `${source} [${code}]`));
      if (!place) return card;
      const choose = () => {
        if (!this.#scene) return;
        for (const each of cards) each.setAttribute("aria-current", each === card);
        if (run !== null) this.#replay.choose(run, Infinity);
        this.#viewer.jumpTo(place);
      };
      // The card is the way to a finding by keyboard.
      const pin = Object.assign(make("button", `badge ${severity}`, index + 1), {tabIndex: -1, title: message});
      for (const element of [card, pin]) element.addEventListener("click", choose);
      card.addEventListener("click", revealPicture);
      pin.addEventListener("click", () => card.scrollIntoView({block: "nearest"}));
      pins.push({element: pin, place});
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

  // Returns the badges that label the overlay, those of the front first.
  #showSwitches(scene) {
    const badges = [], redraw = () => this.#viewer.redraw();
    byId("layers").replaceChildren(...(scene?.layers ?? []).map((layer) => makeSwitch(layer, redraw)).reverse());
    byId("features").replaceChildren(...(scene?.features ?? []).map((feature) => {
      for (const {text, place} of feature.labels) {
        const element = make("span", "badge", text);
        element.style.background = feature.colour;
        badges.unshift({element, place, feature});
      }
      const swatch = make("span", feature.boxes.length + feature.polygons.length > 0 ? "swatch area" : "swatch line");
      swatch.style.color = feature.colour;
      return makeSwitch(feature, redraw, swatch);
    }));
    return badges;
  }
}

new Report().start();
