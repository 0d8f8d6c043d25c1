// Steps through the boxes that tilec recorded for each frame of a run.
class Replay {
  #viewer;
  #scene = null;
  #animation = 0;

  constructor(viewer) {
    this.#viewer = viewer;
    byId("play").addEventListener("click", () => (this.#animation ? this.#pause() : this.#play()));
    byId("run").addEventListener("change", () => this.#rewind());
    byId("scrubber").addEventListener("input", () => {
      this.#pause();
      this.#showFrame(byId("scrubber").valueAsNumber, true);
    });
  }

  show(scene) {
    const runs = scene?.runs ?? [];
    this.#scene = scene;
    this.#pause();
    byId("replay").hidden = runs.length === 0;
    byId("run").replaceChildren(...runs.map((run) => make("option", "", run.title)));
    if (runs.length > 0) this.#rewind();
  }

  get #run() {
    return this.#scene.runs[byId("run").selectedIndex];
  }

  #rewind() {
    this.#pause();
    byId("scrubber").max = this.#run.keys.length;
    this.#showFrame(0, false);
  }

  #play() {
    const last = this.#run.keys.length;
    let frame = byId("scrubber").valueAsNumber % last, before = null;
    const tick = (now) => {
      frame += (now - (before ?? now)) / 1000 * this.#scene.framesPerSecond * byId("speed").value;
      before = now;
      this.#showFrame(Math.min(Math.floor(frame), last), true);
      if (frame < last) this.#animation = requestAnimationFrame(tick);
      else this.#pause();
    };
    this.#animation = requestAnimationFrame(tick);
    byId("play").textContent = "Pause";
  }

  #pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    byId("play").textContent = "Play";
  }

  #showFrame(frame, follow) {
    const {body, platforms, keys} = this.#run;
    const sprite = (track, colour) => ({box: track.slice(4 * frame, 4 * frame + 4), colour});
    byId("scrubber").value = frame;
    byId("clock").value = `${(frame / this.#scene.framesPerSecond).toFixed(2)} s, frame ${frame}`;
    for (const key of byId("keys").children)
      key.classList.toggle("held", (keys[frame] ?? "").includes(key.dataset.key));
    this.#viewer.setSprites([...platforms.map((track) => sprite(track, "#5eead4")), sprite(body, "#fff")], follow);
  }
}
