// Pans and zooms a scene, and shows over it what moves: badges, the chosen finding and the boxes of a replay.
class Viewer {
  #canvas;
  #scene = null;
  #camera = {x: 0, y: 0, zoom: 1};
  #fitted = true;  // The whole map stays in view when the window changes, until the user moves it.
  #still = null;   // The scene as it was last drawn, which is reused while the camera moves.
  #timer = 0;
  #badges = [];
  #sprites = [];
  #highlight = null;

  constructor(canvas, onPointer) {
    this.#canvas = canvas;
    new ResizeObserver(() => this.#resize()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#pan(-event.movementX, -event.movementY);
      onPointer(this.#scene && this.#mapPoint(event.offsetX, event.offsetY));
    });
    canvas.addEventListener("pointerleave", () => onPointer(null));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.zoomBy(Math.exp(-pixels / 400), event.offsetX, event.offsetY);
    }, {passive: false});
    canvas.addEventListener("keydown", (event) => this.#press(event));
  }

  // `scene` is null for no map. Badges are {element, x, y}.
  show(scene, badges) {
    [this.#scene, this.#badges, this.#sprites, this.#highlight] = [scene, badges, [], null];
    this.#fitted = true;
    this.#resize();
  }

  redraw() {
    clearTimeout(this.#timer);
    const context = makeContext(this.#canvas.width, this.#canvas.height);
    this.#scene?.draw(context, this.#camera);
    this.#still = {canvas: context.canvas, camera: this.#camera};
    this.#paint();
  }

  fit() {
    if (!this.#scene) return;
    const [, , width, height] = this.#scene.region, margin = 64 * devicePixelRatio;
    const room = (side) => Math.max(side - margin, side / 2);
    this.#lookAt(this.#scene.region, Math.min(room(this.#canvas.width) / width, room(this.#canvas.height) / height));
    this.#fitted = true;
  }

  zoomBy(factor, x = this.#canvas.clientWidth / 2, y = this.#canvas.clientHeight / 2) {
    if (!this.#scene) return;
    const least = Math.min(100 / Math.max(this.#scene.region[2], this.#scene.region[3]), this.#camera.zoom);
    const zoom = Math.min(Math.max(this.#camera.zoom * factor, least), Math.max(64, this.#camera.zoom));
    const fixed = this.#mapPoint(x, y);
    this.#move({x: fixed.x - x * devicePixelRatio / zoom, y: fixed.y - y * devicePixelRatio / zoom, zoom});
  }

  jumpTo(box) {
    this.#highlight = box;
    this.#lookAt(box, Math.max(this.#camera.zoom, 40 * devicePixelRatio / this.#scene.tile[1]));
  }

  // Sprites are {box, colour}. If `follow` is set, the camera keeps the last of them in view.
  setSprites(sprites, follow) {
    this.#sprites = sprites;
    const box = sprites.at(-1).box, [x, y] = project(this.#camera, ...box), {width, height} = this.#canvas;
    const nearEdge = Math.abs(x / width - 0.5) > 0.42 || Math.abs(y / height - 0.5) > 0.42;
    if (follow && nearEdge && !this.#fitted) this.#lookAt(box, this.#camera.zoom);
    else this.#paint();
  }

  #mapPoint(x, y) {
    const scale = devicePixelRatio / this.#camera.zoom;
    return {x: this.#camera.x + x * scale, y: this.#camera.y + y * scale};
  }

  #pan(x, y) {
    this.#move({...this.#camera, ...this.#mapPoint(x, y)});
  }

  #press(event) {
    const step = 80;
    const action = {
      "ArrowLeft": () => this.#pan(-step, 0),
      "ArrowRight": () => this.#pan(step, 0),
      "ArrowUp": () => this.#pan(0, -step),
      "ArrowDown": () => this.#pan(0, step),
      "+": () => this.zoomBy(1.5),
      "=": () => this.zoomBy(1.5),
      "-": () => this.zoomBy(1 / 1.5),
      "0": () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  #lookAt([x, y, width, height], zoom) {
    const [viewWidth, viewHeight] = [this.#canvas.width / zoom, this.#canvas.height / zoom];
    this.#move({x: x + (width - viewWidth) / 2, y: y + (height - viewHeight) / 2, zoom});
    this.redraw();
  }

  #move(camera) {
    this.#camera = camera;
    this.#fitted = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.redraw(), 60);
    this.#paint();
  }

  #resize() {
    this.#canvas.width = Math.max(this.#canvas.clientWidth * devicePixelRatio, 1);
    this.#canvas.height = Math.max(this.#canvas.clientHeight * devicePixelRatio, 1);
    if (this.#scene && this.#fitted) this.fit();
    else this.redraw();
  }

  #paint() {
    const context = this.#canvas.getContext("2d"), camera = this.#camera;
    context.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    if (this.#still) {
      const {canvas, camera: {x, y, zoom}} = this.#still;
      context.drawImage(canvas, ...project(camera, x, y, canvas.width / zoom, canvas.height / zoom));
    }
    context.lineWidth = 2 * devicePixelRatio;
    for (const {box, colour} of this.#sprites) {
      Object.assign(context, {fillStyle: colour, strokeStyle: HALO});
      context.strokeRect(...project(camera, ...box));
      context.fillRect(...project(camera, ...box));
    }
    context.strokeStyle = "#fff";
    if (this.#highlight) context.strokeRect(...project(camera, ...this.#highlight));
    this.#placeBadges();
  }

  // Badges that stand in one place are stacked.
  #placeBadges() {
    const stacks = new Map();
    for (const {element, x, y} of this.#badges) {
      const [left, top] = project(this.#camera, x, y, 0, 0).map((value) => value / devicePixelRatio);
      const place = [x / this.#scene.tile[0], y / this.#scene.tile[1] + 0.5].map(Math.floor).join();
      const below = stacks.get(place) ?? 0;
      stacks.set(place, below + (element.hidden ? 0 : 1));
      Object.assign(element.style, {left: `${left}px`, top: `${top - 24 * below}px`});
    }
  }
}
