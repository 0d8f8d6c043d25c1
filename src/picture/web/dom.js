// Text from maps only ever goes into text nodes.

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

function clamp(value, least, most) {
  return Math.max(Math.min(value, most), least);
}
