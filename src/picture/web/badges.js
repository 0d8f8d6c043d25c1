// Finds room for badges beside the places that they name, as badge_layout.cpp does. Boxes are [x, y, width, height].

const BADGE_GAP = 5;

function touch([x, y, width, height], other, gap) {
  return x - gap <= other[0] + other[2] && other[0] <= x + width + gap &&
         y - gap <= other[1] + other[3] && other[1] <= y + height + gap;
}

// Badges are {place, size}, the most important first. Returns the box of each, or null where there is no room.
function layOutBadges(badges, frameWidth, frameHeight) {
  const taken = badges.map((badge) => badge.place);
  return badges.map(({place: [x, y, placeWidth, placeHeight], size: [width, height]}) => {
    const [middleX, middleY] = [x + (placeWidth - width) / 2, y + (placeHeight - height) / 2];
    const near = taken.filter((other) => touch([x, y, placeWidth, placeHeight], other, width + 6 * height));
    for (let away = BADGE_GAP; away < 4 * height; away += height / 2) {
      const above = y - away - height;
      for (const [left, top] of [[middleX, above], [x, above], [x + placeWidth - width, above],
                                 [x + placeWidth + away, middleY], [x - away - width, middleY],
                                 [middleX, y + placeHeight + away]]) {
        const box = [clamp(left, 0, frameWidth - width), clamp(top, 0, frameHeight - height), width, height];
        if (near.some((other) => touch(box, other, BADGE_GAP / 2))) continue;
        taken.push(box);
        return box;
      }
    }
    return null;
  });
}
