// The body of a function that BenchmarkMap runs in the page. It returns medians, in
// milliseconds. Reading a pixel back makes the browser finish drawing.
const { state } = await import("./viewer/state.js");
const { bordersOf } = await import("./viewer/map/borders.js");
const { Camera } = await import("./viewer/map/camera.js");
const { Picture, newPen, wipe } = await import("./viewer/map/picture.js");
const { seatsOf } = await import("./viewer/map/labels.js");
const { census } = await import("./viewer/map/census.js");
const { emblems } = await import("./viewer/map/emblems.js");
const { Markers } = await import("./viewer/map/markers.js");

const canvas = $("#map");
const { atlas, countries } = state.edition;
const { owners, coloring } = state.survey;
const frame = () => new Promise(requestAnimationFrame);
while (emblems().size && !census().entities.length) await frame();

async function median(count, work) {
  const times = [];
  for (let i = 0; i < count; i++) {
    const start = performance.now();
    await work(i);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

// From frame to frame, so never less than the screen's interval.
const gesture = await median(120, (i) => {
  const deltaY = i % 60 < 30 ? -25 : 25;
  canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 200 + 4 * i, clientY: 300 }));
  return frame();
});

const fitting = () => Camera.fitting(atlas, canvas.clientWidth, canvas.clientHeight);
const camera = fitting();
const pen = wipe(newPen(), camera);
const picture = new Picture(atlas, bordersOf(atlas.regions));
const politics = { owners, seats: seatsOf(atlas, owners, countries) };
function draw(...inputs) {
  picture.update(...inputs);
  picture.project(pen, camera);
  pen.getImageData(0, 0, 1, 1);
}
const redraw = await median(15, () => draw(fitting(), coloring.colors, politics));
const recolour = await median(15, () => draw(camera, [...coloring.colors], politics));

// The baseline: fill and outline each province from a path made beforehand.
const paths = atlas.regions.map(({ rings }) => {
  const path = new Path2D();
  for (const ring of rings) camera.trace(path, [...ring, ring[0], ring[1]]);
  return path;
});
const styles = coloring.colors.map((color) => `#${color.toString(16).padStart(6, "0")}`);
const plain = await median(15, () => {
  paths.forEach((path, i) => {
    pen.fillStyle = styles[i];
    pen.fill(path, "evenodd");
    pen.stroke(path);
  });
  pen.getImageData(0, 0, 1, 1);
});
const { entities } = census();
if (!entities.length) return { gesture, redraw, recolour, plain };

// Zoomed in so far that the view is full of markers, which is the most that a frame draws.
const close = new Camera(camera.width, camera.height, camera.scale * 4, atlas.width / 5, atlas.height / 2);
let crowd;
const regroup = await median(15, () => (crowd = new Markers(atlas, entities, emblems(), null)).placed(close));
const markers = await median(30, () => {
  crowd.draw(pen, close, null);
  pen.getImageData(0, 0, 1, 1);
});
return { gesture, redraw, recolour, plain, regroup, markers };
