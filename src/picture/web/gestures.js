// Turns the mouse, fingers and keys on `element` into calls of a Viewer. Places are CSS pixels from its corner.
function listenForGestures(element, viewer) {
  const pressed = new Map();  // The place of each pointer that is down.
  const placeOf = ({clientX, clientY}) => {
    const {left, top} = element.getBoundingClientRect();
    return {x: clientX - left, y: clientY - top};
  };
  const grip = () => {
    const [a, b = a] = pressed.values();
    return {x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y)};
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    viewer.pointAt(placeOf(event));
  });
  element.addEventListener("pointermove", (event) => {
    if (pressed.has(event.pointerId)) {
      const before = grip();
      pressed.set(event.pointerId, placeOf(event));
      const after = grip();
      viewer.pan(before.x - after.x, before.y - after.y);
      if (before.spread > 0 && after.spread > 0) viewer.zoomBy(after.spread / before.spread, after.x, after.y);
    }
    viewer.pointAt(pressed.size > 0 ? grip() : placeOf(event));
  });
  for (const type of ["pointerup", "pointercancel"])
    element.addEventListener(type, (event) => pressed.delete(event.pointerId));
  element.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") viewer.pointAt(null);  // What a finger has tapped stays named.
  });

  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30), {x, y} = placeOf(event);
    viewer.zoomBy(Math.exp(-pixels / 400), x, y);
  }, {passive: false});

  element.addEventListener("keydown", (event) => {
    const step = 80;
    const action = {
      "ArrowLeft": () => viewer.pan(-step, 0),
      "ArrowRight": () => viewer.pan(step, 0),
      "ArrowUp": () => viewer.pan(0, -step),
      "ArrowDown": () => viewer.pan(0, step),
      "+": () => viewer.zoomBy(1.5),
      "=": () => viewer.zoomBy(1.5),
      "-": () => viewer.zoomBy(1 / 1.5),
      "0": () => viewer.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    if (!element.matches(":hover")) viewer.pointAt({x: element.clientWidth / 2, y: element.clientHeight / 2});
  });
}
