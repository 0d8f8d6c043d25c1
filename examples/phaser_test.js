// A Phaser game's own test: its player, in Arcade Physics, must win with the buttons of each route that tilec found.
//
//   npm install phaser@3 playwright-core
//   tilec convert maps -o out --to json --report json > out/report.json
//   node phaser_test.js out/report.json
//
// It needs Chromium: on PATH, or named by CHROMIUM.
const fs = require('fs');
const path = require('path');
const { chromium } = require('playwright-core');

// All of this function runs in the browser.
function playInPhaser(runs) {
  const FPS = 60, SOLID = 1, PLATFORM = 2;

  // The game's player. It reads its buttons from a function, so that a test can stand in for the keyboard.
  class Player {
    constructor(scene, [x, y, width, height], isDown) {
      this.sprite = scene.add.rectangle(x + width / 2, y + height - 15, 24, 30);
      this.body = scene.physics.add.existing(this.sprite).body;
      this.body.setGravityY(980).setMaxVelocityY(900).setCollideWorldBounds(true);
      this.isDown = isDown;
    }

    update() {
      this.body.setVelocityX(220 * (this.isDown('R') - this.isDown('L')));
      if (this.isDown('J') && this.body.blocked.down) this.body.setVelocityY(-520);
    }

    touches([x, y, width, height]) {
      return this.body.right > x && this.body.left < x + width && this.body.bottom > y && this.body.top < y + height;
    }
  }

  function addGround(scene, level) {
    const size = { tileWidth: level.tile_width, tileHeight: level.tile_height };
    const map = scene.make.tilemap({ data: level.collision.rows, ...size });
    const layer = map.createLayer(0, []).setCollision(SOLID);
    layer.forEachTile(tile => tile.index === PLATFORM && tile.setCollision(false, false, true, false));
    scene.physics.world.setBounds(0, 0, map.widthInPixels, map.heightInPixels, true, true, false, false);
    return layer;
  }

  // The test steps the world itself, so that each frame has the same length and none waits for the screen.
  function play(scene, { level, replay }) {
    let held = '';
    const ground = addGround(scene, level);
    const player = new Player(scene, level.starts[0].bounds, button => held.includes(button));
    const collider = scene.physics.add.collider(player.sprite, ground);
    const hazards = level.collision.boxes.filter(box => box.kind === 'hazard');
    const step = () => {
      player.update();
      player.body.resetFlags();
      player.body.preUpdate(false, 0);
      scene.physics.world.step(1 / FPS);
      scene.physics.world.postUpdate();
      if (hazards.some(box => player.touches(box.bounds))) return 'died';
      return level.goals.some(goal => player.touches(goal.bounds)) ? 'won' : null;
    };

    let result = step();  // One idle frame, in which the body finds the floor.
    for (const { keys, frames } of replay) {
      held = keys;
      for (let frame = 0; frame < frames && !result; ++frame) result = step();
    }
    for (const part of [collider, player.sprite, ground.tilemap]) part.destroy();
    return result ?? 'did not arrive';
  }

  return new Promise(resolve => new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: 'arcade', arcade: { customUpdate: true } },
    scene: { create() { resolve(runs.map(run => play(this, run))); } },
  }));
}

async function main(reportFile) {
  const read = file => JSON.parse(fs.readFileSync(file, 'utf8'));
  const files = read(reportFile).files.filter(file => file.output && file.smoke[0]?.replay);
  const runs = files.map(file => ({ level: read(file.output.path), replay: file.smoke[0].replay }));

  const onPath = process.env.PATH.split(path.delimiter).map(folder => path.join(folder, 'chromium'));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ path: require.resolve('phaser/dist/phaser.js') });
    const results = await page.evaluate(playInPhaser, runs);
    files.forEach((file, i) => console.log(`${file.path}: ${results[i]}`));
    process.exitCode = results.length > 0 && results.every(result => result === 'won') ? 0 : 1;
  } finally {
    await browser.close();
  }
}

main(process.argv[2]);
