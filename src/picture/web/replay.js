// A track that ends early stays at its last box.
function boxAt(track, frame) {
  const first = Math.min(4 * frame, track.length - 4);
  return track.slice(first, first + 4);
}

// Steps through the boxes that tilec recorded for each frame of a run.
class Replay {
  #viewer;
  #scene = null;
  #animation = 0;

  constructor(viewer) {
    this.#viewer = viewer;
    byId("play").addEventListener("click", () => (this.#animation ? this.#pause() : this.#play()));
    byId("run").addEventListener("change", () => this.choose(byId("run").selectedIndex, 0));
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
  }

  // Stops at that frame of that run, or at its end if it is shorter.
  choose(index, frame) {
    if (!this.#scene?.runs[index]) return;
    this.#pause();
    byId("run").selectedIndex = index;
    byId("scrubber").max = this.#run.keys.length;
    this.#showFrame(Math.min(frame, this.#run.keys.length), false);
  }

  get #run() {
    return this.#scene.runs[byId("run").selectedIndex];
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
    const {body, movers, brokenBlocks, keys} = this.#run;
    const sprite = ({boxes, colour}) => ({box: boxAt(boxes, frame), colour});
    byId("scrubber").value = frame;
    byId("clock").value = `${(frame / this.#scene.framesPerSecond).toFixed(2)} s, frame ${frame}`;
    for (const key of byId("keys").children)
      key.classList.toggle("held", (keys[frame] ?? "").includes(key.dataset.key));
    // Before the first frame, the map is shown as it was drawn.
    const changes = frame === 0 ? [] : [...this.#scene.restingPlaces.map((box) => ({box})),
                                        ...brokenBlocks.filter((block) => block.frame <= frame),
                                        ...movers.map(sprite).filter(({box}) => box[2] > 0)];
    this.#viewer.setSprites([...changes, sprite({boxes: body, colour: "#fff"})], follow);
  }
}
