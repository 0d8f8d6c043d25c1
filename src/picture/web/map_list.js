// The table of maps and its filter. The address holds what is chosen: #map=levels/a.tmx&filter=cave&failing=yes.

function verdictBadge({verdict}) {
  return make("span", `badge ${verdict}`, verdict || "not played");
}

function countSeverity({findings}, severity) {
  return findings.filter((finding) => finding.severity === severity).length;
}

// All that the filter looks for words in.
function searchText({title, verdict, failed, findings}) {
  const words = findings.flatMap(({severity, code}) => [`${severity}s`, code]);
  return [title, verdict || "not played", failed ? "failed failing" : "passed passing", ...new Set(words)]
    .join(" ").toLowerCase();
}

function makeRow(summary) {
  const nameStart = summary.title.lastIndexOf("/") + 1;
  const folder = make("small", "folder", make("bdi", "", summary.title.slice(0, nameStart)));
  const link = make("a", "", folder, summary.title.slice(nameStart));
  const present = ["error", "warning", "note"].filter((severity) => countSeverity(summary, severity) > 0);
  const counts = present.map((severity) => countOf(countSeverity(summary, severity), severity)).join(", ");
  const element = make("tr", "", make("td", "", link, make("small", present[0] ?? "", counts)),
                       make("td", "", verdictBadge(summary)));
  return {element, link, summary, text: searchText(summary)};
}

// It scrolls only the table. `scrollIntoView` would also move a phone's page away from the picture.
function revealRow(row) {
  const table = row.closest(".scroll"), heading = table.querySelector("thead").offsetHeight;
  const least = row.offsetTop + row.offsetHeight - table.clientHeight;
  table.scrollTop = clamp(table.scrollTop, least, row.offsetTop - heading);
}

class MapList {
  #rows;
  #onOpen;
  #path = null;

  // `onOpen` gets the number of the map, which is -1 if the page does not have it, and its path.
  constructor(summaries, onOpen) {
    [this.#rows, this.#onOpen] = [summaries.map(makeRow), onOpen];
    const failures = summaries.filter((summary) => summary.failed).length;
    byId("tally").textContent = `${countOf(summaries.length, "map")}, ${failures} failed`;
    byId("filters").hidden = summaries.length < 2;
    for (const {element, link} of this.#rows) {
      byId("maps").append(element);
      element.addEventListener("click", ({target}) => {
        if (!link.contains(target)) location.assign(link.href);
      });
    }
    byId("maps").addEventListener("keydown", (event) => this.#press(event));
    byId("filters").addEventListener("input", () => {
      location.replace(this.#addressOf(this.#path));
      this.#filter();
    });
    addEventListener("hashchange", () => this.follow());
  }

  // Shows what the address names.
  follow() {
    const address = new URLSearchParams(location.hash.slice(1));
    const first = this.#rows.find((row) => row.summary.failed) ?? this.#rows[0];
    const path = address.get("map") ?? first?.summary.title ?? "", before = this.#path;
    const index = this.#rows.findIndex((row) => row.summary.title === path);
    this.#path = path;
    const filter = address.get("filter") ?? "";
    if (byId("filter").value !== filter) byId("filter").value = filter;
    byId("failing").checked = address.has("failing");
    this.#filter();
    if (path === before) return;
    if (index >= 0) revealRow(this.#rows[index].element);
    this.#onOpen(index, path);
  }

  #addressOf(map) {
    const address = new URLSearchParams({map});
    if (byId("filter").value) address.set("filter", byId("filter").value);
    if (byId("failing").checked) address.set("failing", "yes");
    return `#${String(address).replaceAll("%2F", "/")}`;
  }

  get #shownRows() {
    return this.#rows.filter((row) => !row.element.hidden);
  }

  #filter() {
    const words = byId("filter").value.toLowerCase().split(/\s+/);
    for (const {element, link, summary, text} of this.#rows) {
      element.hidden = (byId("failing").checked && !summary.failed) || !words.every((word) => text.includes(word));
      element.setAttribute("aria-current", summary.title === this.#path);
      Object.assign(link, {href: this.#addressOf(summary.title), tabIndex: -1});
    }
    // The table is one stop for the Tab key; the arrow keys move within it.
    const shown = this.#shownRows, stop = shown.find((row) => row.summary.title === this.#path) ?? shown[0];
    if (stop) stop.link.tabIndex = 0;
    byId("no-match").hidden = shown.length > 0;
  }

  #press(event) {
    const shown = this.#shownRows, index = shown.findIndex((row) => row.link === event.target);
    const next = {ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: shown.length - 1}[event.key];
    if (next === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!shown[next]) return;
    shown[next].link.focus();
    location.replace(shown[next].link.href);
  }
}
