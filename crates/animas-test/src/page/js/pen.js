// Drawing on a lane's canvas.

/** The room at each end of a lane, so that marks on the first and last ticks show whole. */
const INSET = 6;

const ink = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Where `time` lies in a lane that is `width` wide. */
function xOf(time, width) {
  return INSET + ((time - view.from) / (view.to - view.from)) * (width - 2 * INSET);
}

/** A lane's canvas, cleared, and the things that lanes draw. */
class Pen {
  constructor(canvas) {
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
    this.context.textBaseline = "middle";
    this.glyph = this.context.measureText("m").width;
  }

  /** Where `tick` of `source` lies. A tick past the last lies at the lane's end. */
  x(tick, source = trace) {
    return tick > source.lastTick ? xOf(source.times.at(-1), this.width) + INSET : xOf(source.times[tick], this.width);
  }

  /** The places in `ticks`, which is sorted, of those in view and of one more at each side. */
  inView(ticks, source = trace) {
    const first = countWhile(ticks, (tick) => source.times[tick] < view.from);
    const end = countWhile(ticks, (tick) => source.times[tick] <= view.to);
    return [Math.max(first - 1, 0), Math.min(end + 1, ticks.length)];
  }

  box(left, right, top, bottom, colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(left, top, Math.max(right - left, 1), bottom - top);
  }

  /** Writes as much of `text` as fits between `left` and `right`. */
  label(text, left, right, colour, y = this.height / 2) {
    const start = Math.max(left, 0) + 3;
    const fits = Math.floor((Math.min(right, this.width) - start - 2) / this.glyph);
    if (fits < Math.min(text.length, 3)) return;
    this.context.fillStyle = colour;
    this.context.fillText(text.length > fits ? `${text.slice(0, fits - 1)}…` : text, start, y);
  }

  /** Calls `draw(left, right, value)` for each stretch of `series`, but for those that others hide. */
  stretches({ ticks, values }, draw, source = trace) {
    const [first, end] = this.inView(ticks, source);
    let covered = -Infinity;
    for (let place = first; place < end; place++) {
      if (values[place] === null || values[place] === false) continue;
      const left = this.x(ticks[place], source);
      const right = this.x(ticks[place + 1] ?? Infinity, source);
      if (right <= covered) continue;
      covered = Math.max(right, left + 1);
      draw(Math.max(left, -1), Math.min(right, this.width + 1), values[place]);
    }
  }

  /** Draws numbers as steps. Of all that fall in one pixel, only the extremes and the last show. */
  curve({ ticks, values }, [low, high], colour, source = trace) {
    const yOf = (value) => this.height - 5 - (high > low ? (value - low) / (high - low) : 0) * (this.height - 10);
    const [first, end] = this.inView(ticks, source);
    const pixelOf = (place) => Math.min(Math.max(Math.round(this.x(ticks[place] ?? Infinity, source)), -2), this.width + 2);
    const path = new Path2D();
    const dots = [];
    let isDown = false;
    for (let place = first; place < end; ) {
      const x = pixelOf(place);
      let least = Infinity;
      let most = -Infinity;
      let last;
      for (; place < end && pixelOf(place) === x; place++) {
        last = values[place];
        if (!isNumber(last)) continue;
        least = Math.min(least, last);
        most = Math.max(most, last);
      }
      if (least <= most) {
        if (!isDown) path.moveTo(x, yOf(least));
        path.lineTo(x, yOf(least));
        path.lineTo(x, yOf(most));
        // A number that comes and soon goes would hardly show without a dot.
        if (!isDown && !(isNumber(last) && values[place] !== null)) dots.push([x, yOf(least)], [x, yOf(most)]);
      }
      isDown = isNumber(last);
      if (!isDown) continue;
      path.lineTo(x, yOf(last));
      path.lineTo(pixelOf(place), yOf(last));
    }
    this.context.strokeStyle = colour;
    this.context.lineWidth = 1.5;
    this.context.lineJoin = "bevel";
    this.context.stroke(path);
    for (const [x, y] of dots) this.box(x - 2, x + 2, y - 2, y + 2, colour);
  }

  /** The values of `series` that are in view. */
  valuesInView({ ticks, values }, source = trace) {
    const [first, end] = this.inView(ticks, source);
    return values.slice(first, source.times[ticks[end - 1]] > view.to ? end - 1 : end);
  }

  /** Where each value of `series` that is in view lies, but for those that others hide. */
  places({ ticks, values }, source = trace) {
    const [first, end] = this.inView(ticks, source);
    const places = [];
    for (let place = first; place < end; place++) {
      const x = this.x(ticks[place], source);
      if (values[place] !== null && !(x - places.at(-1)?.x < 1)) places.push({ x, value: values[place] });
    }
    return places;
  }

  /** Draws a pin for each event, with its text where there is room. */
  pins(series, colour, source = trace) {
    const pins = this.places(series, source);
    pins.forEach(({ x, value }, place) => {
      this.box(x - 0.5, x + 0.5, 6, this.height, colour);
      this.box(x - 2.5, x + 2.5, 4, 9, colour);
      if (x >= 0) this.label(String(value).replace(/^! ?/, ""), x + 3, (pins[place + 1]?.x ?? this.width) - 3, colour);
    });
  }

  /** Draws a wedge at the top for each value of `series`. */
  wedges(series, colour) {
    const path = new Path2D();
    for (const { x } of this.places(series)) {
      path.moveTo(x - 3.5, 0);
      path.lineTo(x + 3.5, 0);
      path.lineTo(x, 6);
    }
    this.context.fillStyle = colour;
    this.context.fill(path);
  }
}

function drawAxis(pen) {
  const least = ((view.to - view.from) * 70) / pen.width;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = [1, 2, 5, 10].map((step) => step * power).find((gap) => gap >= least);
  const decimals = Math.max(-Math.floor(Math.log10(gap) + 1e-9), 0);
  const colour = ink("faint");
  for (let mark = Math.ceil(view.from / gap); mark * gap <= view.to; mark++) {
    const x = xOf(mark * gap, pen.width);
    const text = `${(mark * gap).toFixed(decimals)} s`;
    if (x + (text.length + 1) * pen.glyph > pen.width) continue;
    pen.box(x, x + 1, 6, pen.height, colour);
    pen.label(text, x + 1, pen.width, colour);
  }
}
