// Pans and zooms a scene, and shows over it what moves: badges, the chosen finding and the boxes of a replay.
class Viewer {
  #canvas;
  #readout;
  #scene = null;
  #camera = {x: 0, y: 0, zoom: 1};
  #framed = null;   // The box that stays in view when the window changes, until the user moves the map.
  #still = null;    // The scene as it was last drawn, which is reused while the camera moves.
  #timer = 0;
  #pointer = null;  // In CSS pixels.
  #badges = [];
  #leaders = [];    // Lines from badges to their places.
  #sprites = [];
  #highlight = null;

  constructor(canvas, readout) {
    [this.#canvas, this.#readout] = [canvas, readout];
    new ResizeObserver(() => this.#resize()).observe(canvas);
    listenForGestures(canvas, this);
  }

  // `scene` is null for no map. Badges are {element, place, feature}, and only labels have a feature.
  show(scene, badges) {
    [this.#scene, this.#sprites, this.#highlight, this.#pointer] = [scene, [], null, null];
    this.#badges = badges.map((badge) => ({...badge, size: [badge.element.offsetWidth, badge.element.offsetHeight]}));
    this.#framed = scene?.opening;
    this.#resize();
  }

  redraw() {
    clearTimeout(this.#timer);
    const context = makeContext(this.#canvas.width, this.#canvas.height);
    this.#scene?.draw(context, this.#camera);
    this.#still = {canvas: context.canvas, camera: this.#camera};
    this.#placeBadges();
    this.#paint();
  }

  fit(box = this.#scene?.extent) {
    if (!box) return;
    const room = (side) => Math.max(side - 64 * devicePixelRatio, side * 0.9);
    this.#lookAt(box, Math.min(room(this.#canvas.width) / box[2], room(this.#canvas.height) / box[3]));
    this.#framed = box;
  }

  pan(x, y) {
    this.#move({...this.#camera, ...this.#mapPoint(x, y)});
  }

  zoomBy(factor, x = this.#canvas.clientWidth / 2, y = this.#canvas.clientHeight / 2) {
    if (!this.#scene) return;
    const least = Math.min(100 / Math.max(this.#scene.region[2], this.#scene.region[3]), this.#camera.zoom);
    const zoom = clamp(this.#camera.zoom * factor, least, Math.max(64, this.#camera.zoom));
    const fixed = this.#mapPoint(x, y);
    this.#move({x: fixed.x - x * devicePixelRatio / zoom, y: fixed.y - y * devicePixelRatio / zoom, zoom});
  }

  pointAt(place) {
    this.#pointer = place;
    this.#paint();
  }

  jumpTo(box) {
    this.#highlight = box;
    const cell = Math.min(40 * devicePixelRatio, this.#canvas.width / 16);  // Smaller on a phone.
    this.#lookAt(box, Math.max(this.#camera.zoom, cell / this.#scene.tileHeight));
  }

  // Sprites are {box, colour}; one without a colour hides what is there. With `follow`, the last stays in view.
  setSprites(sprites, follow) {
    this.#sprites = sprites;
    const box = sprites.at(-1).box, [x, y] = project(this.#camera, ...box), {width, height} = this.#canvas;
    const nearEdge = Math.abs(x / width - 0.5) > 0.42 || Math.abs(y / height - 0.5) > 0.42;
    if (follow && nearEdge && String(this.#framed) !== String(this.#scene.extent)) this.#lookAt(box, this.#camera.zoom);
    else this.#paint();
  }

  #mapPoint(x, y) {
    const scale = devicePixelRatio / this.#camera.zoom;
    return {x: this.#camera.x + x * scale, y: this.#camera.y + y * scale};
  }

  #lookAt([x, y, width, height], zoom) {
    const [viewWidth, viewHeight] = [this.#canvas.width / zoom, this.#canvas.height / zoom];
    this.#camera = {x: x + (width - viewWidth) / 2, y: y + (height - viewHeight) / 2, zoom};
    this.#framed = null;
    this.redraw();
  }

  #move(camera) {
    [this.#camera, this.#framed] = [camera, null];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.redraw(), 60);
    this.#placeBadges();
    this.#paint();
  }

  #resize() {
    this.#canvas.width = Math.max(this.#canvas.clientWidth * devicePixelRatio, 1);
    this.#canvas.height = Math.max(this.#canvas.clientHeight * devicePixelRatio, 1);
    if (this.#framed) this.fit(this.#framed);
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
      Object.assign(context, {fillStyle: colour ?? MAP_BACKGROUND, strokeStyle: HALO});
      if (colour) context.strokeRect(...project(camera, ...box));
      context.fillRect(...project(camera, ...box));
    }
    context.strokeStyle = "#fff";
    if (this.#highlight) context.strokeRect(...project(camera, ...this.#highlight));

    const cell = this.#pointer && this.#scene?.grid.cellAt(this.#mapPoint(this.#pointer.x, this.#pointer.y));
    this.#readout.value = cell ? `column ${cell.column}, row ${cell.row}` : "";
    context.lineWidth = devicePixelRatio;
    context.beginPath();
    for (const line of this.#leaders) trace(context, {x: 0, y: 0, zoom: devicePixelRatio}, line);
    if (cell) trace(context, camera, this.#scene.grid.outline(cell));
    context.closePath();
    context.stroke();
  }

  #placeBadges() {
    const {clientWidth, clientHeight} = this.#canvas, shown = [];
    for (const badge of this.#badges) {
      const [x, y, width, height] = project(this.#camera, ...badge.place).map((value) => value / devicePixelRatio);
      const [left, right] = [x, x + width].map((value) => clamp(value, 0, clientWidth));
      const [top, bottom] = [y, y + height].map((value) => clamp(value, 0, clientHeight));
      badge.element.hidden = left === right || top === bottom || badge.feature?.shown === false;
      if (!badge.element.hidden) shown.push({...badge, place: [left, top, right - left, bottom - top]});
    }
    this.#leaders = [];
    layOutBadges(shown, clientWidth, clientHeight).forEach((box, index) => {
      const {element, place} = shown[index];
      element.hidden = !box;
      if (!box) return;
      Object.assign(element.style, {left: `${box[0]}px`, top: `${box[1]}px`});
      const nearest = ([x, y, width, height], to) => [clamp(to[0], x, x + width), clamp(to[1], y, y + height)];
      const end = nearest(place, [box[0] + box[2] / 2, box[1] + box[3] / 2]);
      if (!touch(box, place, 2 * BADGE_GAP)) this.#leaders.push([...nearest(box, end), ...end]);
    });
  }
}
