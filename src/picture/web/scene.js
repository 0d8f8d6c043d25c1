// One map, as tilec has laid it out (page.cpp and page_art.cpp). Boxes are flat lists of x, y, width and height, and
// lines of x and y, in the map's pixels. The art of a layer is a flat list of stamps: a pose (an image and its
// matrix), then x and y in `unit`s from the stamp before.
//
// A camera {x, y, zoom} puts the map's pixel (x, y) at the canvas's corner, and makes it `zoom` canvas pixels wide.

const HALO = "#12161d99", MAP_BACKGROUND = "#1d2430", SHAPE_COLOUR = "#aab4c4";

function makeContext(width, height) {
  return Object.assign(document.createElement("canvas"), {width, height}).getContext("2d");
}

// Edges fall on whole pixels, so that neighbours join without a seam.
function project(camera, x, y, width, height) {
  const left = Math.round((x - camera.x) * camera.zoom), top = Math.round((y - camera.y) * camera.zoom);
  const side = (length) => Math.max(length, 1);
  return [left, top, side(Math.round((x + width - camera.x) * camera.zoom) - left),
          side(Math.round((y + height - camera.y) * camera.zoom) - top)];
}

function trace(context, camera, points) {
  context.moveTo((points[0] - camera.x) * camera.zoom, (points[1] - camera.y) * camera.zoom);
  for (let i = 0; i < points.length; i += 2)
    context.lineTo((points[i] - camera.x) * camera.zoom, (points[i + 1] - camera.y) * camera.zoom);
}

class Scene {
  static async load(packed, pngs, layers) {
    const bytes = (base64) => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
    const [data, ...images] = await Promise.all([
      new Response(bytes(packed).stream().pipeThrough(new DecompressionStream("deflate"))).json(),
      ...pngs.map((png) => createImageBitmap(bytes(png))),
    ]);
    for (const feature of data.features) feature.shown = true;
    layers.forEach((layer, i) => layer.isEmpty = data.art.stamps[i].length + data.shapes[i].length === 0);
    return Object.assign(new Scene(), data, {images, layers, grid: new Grid(data.grid)});
  }

  // The art fills the `region`. The overlay may reach past it, to the `extent`.
  draw(context, camera) {
    const within = (box, draw) => {
      context.save();
      context.beginPath();
      context.rect(...project(camera, ...box));
      context.clip();
      draw();
      context.restore();
    };
    const fill = (colour) => {
      context.fillStyle = colour;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    };
    const features = this.features.filter((feature) => feature.shown);
    within(this.region, () => {
      fill(MAP_BACKGROUND);
      fill(this.background);
      this.layers.forEach((layer, index) => {
        if (layer.shown) this.#drawLayer(context, camera, layer, this.art.stamps[index]);
      });
      if (features.length > 0) fill("#12161d5a");  // Bright art would hide the overlay.
    });
    within(this.extent, () => {
      for (const feature of features) {
        this.#drawArea(context, camera, feature);
        this.#drawLines(context, camera, feature);
      }
      // In front, as the overlay would hide the very shapes that it was made from.
      this.layers.forEach((layer, index) => {
        if (layer.shown) this.#drawShapes(context, camera, this.shapes[index]);
      });
    });
  }

  #drawShapes(context, camera, shapes) {
    Object.assign(context, {strokeStyle: SHAPE_COLOUR, fillStyle: `${SHAPE_COLOUR}30`, lineWidth: devicePixelRatio});
    context.setLineDash([]);
    for (const shape of shapes) {
      const [x, y] = project(camera, shape[0], shape[1], 0, 0);
      const isPoint = shape.every((each, i) => each === shape[i % 2]);
      context.beginPath();
      if (isPoint) context.arc(x, y, 4 * devicePixelRatio, 0, 2 * Math.PI);
      else trace(context, camera, shape);
      if (shape[0] === shape.at(-2) && shape[1] === shape.at(-1)) context.fill();
      context.stroke();
    }
  }

  #drawLayer(context, camera, layer, stamps) {
    context.save();
    context.globalCompositeOperation = layer.blend === "normal" ? "source-over" : layer.blend;
    let x = 0, y = 0;
    for (let i = 0; i < stamps.length; i += 3) {
      x += stamps[i + 1] * this.art.unit;
      y += stamps[i + 2] * this.art.unit;
      this.#stamp(context, camera, this.art.poses[stamps[i]], x, y);
    }
    context.restore();
  }

  #stamp(context, camera, pose, x, y) {
    const image = this.images[pose.image], [xx, yx, xy, yy] = pose.matrix, {width, height} = image;
    const snapX = (value) => Math.round((value - camera.x) * camera.zoom);
    const snapY = (value) => Math.round((value - camera.y) * camera.zoom);
    const left = snapX(x), top = snapY(y);
    if (pose.repeatX || pose.repeatY) {
      const [tileWidth, tileHeight] = [xx * width * camera.zoom, yy * height * camera.zoom];
      context.resetTransform();
      const pattern = context.createPattern(image, "repeat");
      pattern.setTransform(new DOMMatrix([tileWidth / width, 0, 0, tileHeight / height, left, top]));
      context.fillStyle = pattern;
      context.fillRect(pose.repeatX ? 0 : left, pose.repeatY ? 0 : top, pose.repeatX ? context.canvas.width : tileWidth,
                       pose.repeatY ? context.canvas.height : tileHeight);
      return;
    }
    // Where the image's top and left edges lead, to whole pixels.
    const acrossX = snapX(x + xx * width) - left, acrossY = snapY(y + yx * width) - top;
    const downX = snapX(x + xy * height) - left, downY = snapY(y + yy * height) - top;
    const reach = Math.abs(acrossX) + Math.abs(acrossY) + Math.abs(downX) + Math.abs(downY);
    const outside = Math.max(-left, -top, left - context.canvas.width, top - context.canvas.height);
    if (outside > reach || acrossX * downY === acrossY * downX) return;
    context.imageSmoothingEnabled = Math.hypot(acrossX, acrossY) < width;
    context.setTransform(acrossX, acrossY, downX, downY, left, top);
    context.drawImage(image, 0, 0, 1, 1);
  }

  // The union of the shapes, with a rim: paint it opaque, then thin out all that is not near its edge.
  #drawArea(context, camera, {boxes, polygons, colour, fill, lineWidth}) {
    if (boxes.length + polygons.length === 0) return;
    const {width, height} = context.canvas, rim = Math.round(lineWidth * devicePixelRatio);
    const union = makeContext(width, height), inside = makeContext(width, height);
    union.fillStyle = union.strokeStyle = colour;
    for (let i = 0; i < boxes.length; i += 4) {
      const [x, y, w, h] = project(camera, boxes[i], boxes[i + 1], boxes[i + 2], boxes[i + 3]);
      if (x < width && y < height && x + w > 0 && y + h > 0) union.fillRect(x, y, w, h);
    }
    union.lineWidth = 1.5;  // Closes the seams between neighbours.
    union.lineJoin = "round";
    for (const polygon of polygons) {
      union.beginPath();
      trace(union, camera, polygon);
      union.closePath();
      union.fill();
      union.stroke();
    }
    inside.drawImage(union.canvas, 0, 0);
    inside.globalCompositeOperation = "destination-in";
    for (const [x, y] of [[rim, 0], [-rim, 0], [0, rim], [0, -rim]]) inside.drawImage(union.canvas, x, y);
    Object.assign(union, {globalCompositeOperation: "destination-out", globalAlpha: 1 - fill});
    union.drawImage(inside.canvas, 0, 0);
    context.drawImage(union.canvas, 0, 0);
  }

  #drawLines(context, camera, {lines, dashedLines, colour, lineWidth}) {
    const pens = colour.endsWith("ff") ? [[HALO, lineWidth + 2], [colour, lineWidth]] : [[colour, lineWidth]];
    context.lineCap = context.lineJoin = "round";
    for (const [group, dashes] of [[lines, []], [dashedLines, [4, 6]]]) {
      context.setLineDash(dashes.map((length) => length * devicePixelRatio));
      for (const [strokeStyle, width] of pens) {
        Object.assign(context, {strokeStyle, lineWidth: width * devicePixelRatio});
        for (const line of group) {
          context.beginPath();
          trace(context, camera, line);
          context.stroke();
        }
      }
    }
  }
}
