// Draws the frames that ui/sharing/frames.py recorded. It knows no rules.
"use strict";
const $ = (selector) => document.querySelector(selector);
const run = JSON.parse($("#run").textContent), lists = run.lists, last = run.frames.length - 1;
const canvas = $("canvas"), pen = canvas.getContext("2d");
const shade = document.createElement("canvas"), shadePen = shade.getContext("2d");
const slider = $("input"), log = $("ol"), lines = [...log.children];
const CLOSE_UP = 34, SMALLEST_READABLE = 14, LONGEST_GLIDE = 3;
let time = 0, playing = false, closeUp = false, clock = 0, told = -1;

const picture = (address) => Object.assign(new Image(), { src: address });
const [floor, walls] = run.ground.map(picture), stamps = run.stamps.map(picture);
const rgb = (colour, alpha = 1) => `rgba(${colour.join(",")},${alpha})`;

function trace(context, flat) {
  for (let n = 0; n < flat.length; n += 2) context[n ? "lineTo" : "moveTo"](flat[n] / run.grain, flat[n + 1] / run.grain);
  context.closePath();
}

function stamp(number, x = 0, y = 0) {
  const [image, left, top, width, height] = lists[number];
  pen.drawImage(stamps[image], x + left, y + top, width, height);
}

function drawLight(pools, view) {
  shadePen.resetTransform();
  shadePen.globalCompositeOperation = "source-over";
  shadePen.fillStyle = rgb(run.night);
  shadePen.fillRect(0, 0, shade.width, shade.height);
  shadePen.setTransform(view);
  shadePen.globalCompositeOperation = "lighten";
  for (const [x, y, reach, colours, polygon] of pools.map((n) => lists[n])) {
    const glow = shadePen.createRadialGradient(x, y, 0, x, y, reach);
    for (const [share, colour] of lists[colours]) glow.addColorStop(share, rgb(colour));
    shadePen.fillStyle = glow;
    shadePen.beginPath();
    trace(shadePen, polygon);
    shadePen.fill();
  }
  pen.save();
  pen.resetTransform();
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(shade, 0, 0);
  pen.restore();
}

function drawRoutes(routes) {
  pen.beginPath();
  for (const [ax, ay, bx, by] of routes) { pen.moveTo(ax + 0.5, ay + 0.5); pen.lineTo(bx + 0.5, by + 0.5); }
  pen.setLineDash([0.16, 0.16]);
  pen.strokeStyle = "rgba(142,150,184,.8)";
  pen.stroke();
  pen.setLineDash([]);
}

function drawCones(cones) {
  const outlines = new Path2D();
  for (const [, polygons] of cones) for (const polygon of lists[polygons]) trace(outlines, polygon);
  pen.save();
  pen.clip(outlines);
  pen.fillStyle = "rgba(200,206,235,.1)";
  pen.fill(outlines);
  for (const [place, colour] of [[2, "rgba(255,214,80,.4)"], [3, "rgba(236,36,36,.5)"]]) {
    pen.beginPath();
    for (const cone of cones) for (let n = 0; n < cone[place].length; n += 2) pen.rect(cone[place][n], cone[place][n + 1], 1, 1);
    pen.fillStyle = colour;
    pen.fill();
  }
  pen.restore();
  for (const [colour, polygons] of cones) {
    pen.beginPath();
    for (const polygon of lists[polygons]) trace(pen, polygon);
    pen.strokeStyle = rgb(colour, 0.7);
    pen.stroke();
  }
}

// Between two ticks, figures glide from the one to the next.
function figuresNow() {
  const [before, after] = [Math.floor(time), Math.ceil(time)].map((n) => lists[run.frames[n][3]].map((each) => lists[each]));
  const share = 1 - (Math.ceil(time) - time), was = new Map(before.map((figure) => [figure[0], figure]));
  return after.map(([id, x, y, image]) => {
    const [, fromX, fromY] = was.get(id) ?? [id, x, y];
    const part = Math.hypot(x - fromX, y - fromY) > LONGEST_GLIDE ? 1 : share;
    return { id, x: fromX + (x - fromX) * part, y: fromY + (y - fromY) * part, image };
  });
}

const wholeMap = () => Math.min(canvas.clientWidth / run.width, canvas.clientHeight / run.height);

function viewOn(figure) {
  const size = Math.max(wholeMap(), closeUp ? CLOSE_UP : 0) * devicePixelRatio;
  const shift = (at, cells, pixels) =>
    cells * size <= pixels + 1 ? (pixels - cells * size) / 2 : Math.min(0, Math.max(pixels - cells * size, pixels / 2 - (at + 0.5) * size));
  const { x, y } = figure ?? { x: run.width / 2, y: run.height / 2 };
  return new DOMMatrix([size, 0, 0, size, shift(x, run.width, canvas.width), shift(y, run.height, canvas.height)]);
}

function draw() {
  if (!canvas.width || !canvas.height) return;
  const [pools, cones, props, , leader, routes] = run.frames[Math.round(time)];
  const figures = figuresNow(), view = viewOn(figures.find((figure) => figure.id === leader));
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.save();
  pen.setTransform(view);
  pen.clip(new Path2D(`M0 0H${run.width}V${run.height}H0z`));
  pen.imageSmoothingQuality = "high";
  pen.lineWidth = 1.2 * devicePixelRatio / view.a;
  pen.drawImage(floor, 0, 0, run.width, run.height);
  drawLight(lists[pools], view);
  pen.drawImage(walls, 0, 0, run.width, run.height);
  drawRoutes(lists[routes]);
  drawCones(lists[cones].map((n) => lists[n]));
  for (const number of lists[props]) stamp(number);
  for (const { image, x, y } of figures) stamp(image, x, y);
  pen.restore();
}

function tell(tick) {
  told = tick;
  slider.value = tick;
  $("output").value = `tick ${tick} of ${run.first + last}`;
  let latest;
  for (const line of lines) {
    line.className = +line.dataset.tick > tick ? "later" : +line.dataset.tick === tick ? "now" : "";
    if (line.className !== "later") latest = line;
  }
  log.scrollTop = latest ? latest.offsetTop + latest.offsetHeight - 0.7 * log.clientHeight : 0;
}

function show(moment) {
  time = Math.min(Math.max(moment, 0), last);
  if (told !== run.first + Math.round(time)) tell(run.first + Math.round(time));
  draw();
}

function advance(now) {
  if (!playing) return;
  show(time + Math.min(Math.max(now - clock, 0), 100) / 1000 * run.speed * $("select").value);
  clock = Math.max(now, clock);
  if (time < last) requestAnimationFrame(advance); else play(false);
}

function play(wanted) {
  playing = wanted;
  $("#play").textContent = playing ? "Pause" : "Play";
  show(playing && time >= last ? 0 : Math.round(time));
  clock = performance.now();
  if (playing) requestAnimationFrame(advance);
}

function goTo(tick) {
  play(false);
  show(tick - run.first);
}

function zoom(wanted) {
  closeUp = wanted;
  $("#follow").setAttribute("aria-pressed", wanted);
  draw();
}

function fit() {
  shade.width = canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  shade.height = canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  $("#follow").hidden = wholeMap() >= CLOSE_UP;
  draw();
}

Promise.all([floor, walls, ...stamps].map((image) => new Promise((done) => (image.onload = done)))).then(() => {
  const rolls = lines.filter((line) => "roll" in line.dataset).map((line) => +line.dataset.tick);
  $("#roll").hidden = !rolls.length;
  $("#roll").onclick = () => goTo(rolls.find((tick) => tick > told) ?? rolls[0]);
  $("#play").onclick = () => play(!playing);
  $("#back").onclick = () => goTo(told - 1);
  $("#on").onclick = () => goTo(told + 1);
  $("#follow").onclick = () => zoom(!closeUp);
  slider.oninput = () => goTo(+slider.value);
  for (const line of lines) line.onclick = () => goTo(+line.dataset.tick);
  onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const toggles = event.key === " " && !event.target.matches("button");
    if (event.target.matches("select") || event.altKey || event.metaKey || !(step || toggles)) return;
    event.preventDefault();
    if (step) goTo(told + step); else play(!playing);
  };
  fit();
  new ResizeObserver(fit).observe(canvas);
  zoom(wholeMap() < SMALLEST_READABLE && run.frames[0][4] >= 0);
  show(0);
});
