//! A trace as a picture: one lane for each column, over bands that show the active script line.

use std::ops::Range;

use serde::Serialize;

use crate::Trace;
use crate::cell::{Cell, on_one_line, show_float};
use crate::table::{Column, Table};

const WIDTH: f64 = 900.0;
const LEFT: f64 = 170.0;
const PLOT_WIDTH: f64 = WIDTH - LEFT - 20.0;
const MARGIN: f64 = 14.0;
/// The width of a character, near enough.
const GLYPH: f64 = 6.8;
/// Inputs, outputs and probes.
const INKS: [&str; 3] = ["#b45309", "#1d4ed8", "#047857"];
const BANDS: [&str; 6] = ["#dbeafe", "#fef3c7", "#dcfce7", "#fce7f3", "#ede9fe", "#e2e8f0"];

impl<I: Serialize, O: Serialize> Trace<I, O> {
    /// An SVG plot, 900 pixels wide. Its size hardly grows with the trace's length.
    pub fn to_svg(&self) -> String {
        let table = Table::of(&self.samples);
        let length = table.times.last().map_or(0.0, |last| last.as_secs_f64()).max(1e-3);
        let xs = table
            .times
            .iter()
            .map(|time| LEFT + time.as_secs_f64() / length * PLOT_WIDTH)
            .collect();
        let mut plot = Plot { xs, marks: String::new(), top: MARGIN };
        table.columns.iter().for_each(|column| plot.lane(column));
        let lanes = std::mem::take(&mut plot.marks);
        let legend = plot.bands(&table.mode_names(), MARGIN - 6.0..plot.top);
        plot.axis(length);
        for (place, name) in legend.iter().enumerate().take(24) {
            plot.rect(
                LEFT..LEFT + 24.0,
                plot.top - 10.0..plot.top + 3.0,
                BANDS[place % BANDS.len()],
            );
            plot.label(LEFT + 32.0, plot.top, "start", "#111827", name, PLOT_WIDTH - 32.0);
            plot.top += 18.0;
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {height}\" width=\"{WIDTH}\" height=\"{height}\" \
             font-family=\"ui-monospace,Menlo,Consolas,monospace\" font-size=\"11\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}{lanes}</svg>\n",
            plot.marks,
            height = plot.top,
        )
    }
}

struct Plot {
    /// Where each row is.
    xs: Vec<f64>,
    marks: String,
    /// Where the next lane goes.
    top: f64,
}

impl Plot {
    fn lane(&mut self, column: &Column) {
        let ink = INKS[column.group as usize];
        let range = column.range().filter(|_| !column.is_events());
        let height = if range.is_some() { 56.0 } else { 16.0 };
        let lane = self.top..self.top + height;
        let name_end = if range.is_some() { LEFT - 62.0 } else { LEFT - 10.0 };
        self.label(
            8.0,
            (lane.start + lane.end) / 2.0 + 4.0,
            "start",
            ink,
            &column.full_name(),
            name_end - 8.0,
        );
        self.line((LEFT, lane.end), (LEFT + PLOT_WIDTH, lane.end), "#9ca3af");
        if let Some(range) = range {
            self.curve(column, range, &lane, ink);
        } else if column.is_events() {
            self.events(column, &lane, ink);
        } else {
            for (span, cell) in self.runs(column) {
                match cell {
                    Cell::Blank | Cell::Flag(false) => {}
                    Cell::Flag(true) => self.rect(span, lane.start + 3.0..lane.end, ink),
                    _ => {
                        self.line((span.start, lane.start), (span.start, lane.end), ink);
                        self.label(
                            span.start + 3.0,
                            lane.end - 4.0,
                            "start",
                            ink,
                            &cell.show(Some(2)),
                            span.end - span.start - 4.0,
                        );
                    }
                }
            }
        }
        self.top = lane.end + MARGIN;
    }

    fn curve(&mut self, column: &Column, (low, high): (f64, f64), lane: &Range<f64>, ink: &str) {
        let y = |number: f64| {
            let share = if high > low { (number - low) / (high - low) } else { 0.0 };
            lane.end - share * (lane.end - lane.start)
        };
        let bounds = if high > low { vec![low, high] } else { vec![low] };
        for bound in bounds {
            let text =
                if bound.abs() < 1e5 { show_float(bound, Some(2)) } else { format!("{bound:.1e}") };
            self.label(
                LEFT - 5.0,
                y(bound) + 4.0,
                "end",
                "#6b7280",
                text.strip_suffix(".00").unwrap_or(&text),
                64.0,
            );
        }
        if low < 0.0 && high > 0.0 {
            self.line((LEFT, y(0.0)), (LEFT + PLOT_WIDTH, y(0.0)), "#d1d5db");
        }
        let points: Vec<(f64, Option<f64>)> = (self.places(column))
            .map(|(x, cell)| (x, cell.number().filter(|number| number.is_finite()).map(y)))
            .collect();
        let path = path_through(&points);
        self.marks += &format!(
            "<path d=\"{path}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.6\" stroke-linejoin=\"round\"/>\n"
        );
    }

    /// Each cell of `column`, and where it is.
    fn places<'a>(&self, column: &'a Column) -> impl Iterator<Item = (f64, &'a Cell)> {
        self.xs[column.first..].iter().copied().zip(&column.cells)
    }

    fn events(&mut self, column: &Column, lane: &Range<f64>, ink: &str) {
        let mut fired = Vec::from_iter(self.places(column).filter(|(_, cell)| cell.is_fired()));
        fired.dedup_by_key(|(x, _)| x.floor());
        for (place, (x, cell)) in fired.iter().enumerate() {
            self.line((*x, lane.start + 4.0), (*x, lane.end), ink);
            self.marks += &format!(
                "<circle cx=\"{x:.1}\" cy=\"{}\" r=\"3\" fill=\"{ink}\"/>\n",
                lane.start + 4.0
            );
            let room = fired.get(place + 1).map_or(WIDTH, |(next, _)| *next) - x - 10.0;
            self.label(x + 6.0, lane.start + 9.0, "start", ink, &cell.show(Some(2))[1..], room);
        }
    }

    /// Where `rows` lie.
    fn span(&self, rows: Range<usize>) -> Range<f64> {
        self.xs[rows.start]..self.xs.get(rows.end).copied().unwrap_or(LEFT + PLOT_WIDTH)
    }

    /// The stretches over which `column` stays the same, at most one starting in each pixel.
    fn runs<'a>(&self, column: &'a Column) -> Vec<(Range<f64>, &'a Cell)> {
        let mut row = column.first;
        let mut runs = Vec::new();
        for run in column.cells.chunk_by(|a, b| a == b) {
            runs.push((self.span(row..row + run.len()), &run[0]));
            row += run.len();
        }
        runs.dedup_by(|next, kept| is_hidden(&next.0, &kept.0) && *kept.1 != Cell::Flag(false));
        runs
    }

    /// Paints a band from each of `modes` to the next, and gives their names in the order of their colours.
    fn bands(&mut self, modes: &[(usize, String)], height: Range<f64>) -> Vec<String> {
        let ends = modes.iter().skip(1).map(|(row, _)| *row).chain([self.xs.len()]);
        let band = |((start, name), end): (&(usize, String), usize)| {
            (self.span(*start..end), name.clone())
        };
        let mut bands: Vec<_> = modes.iter().zip(ends).map(band).collect();
        bands.dedup_by(|next, kept| is_hidden(&next.0, &kept.0));
        let mut names = Vec::new();
        for (span, name) in bands {
            let place = names.iter().position(|known| *known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            });
            self.rect(span, height.clone(), BANDS[place % BANDS.len()]);
        }
        names
    }

    fn axis(&mut self, length: f64) {
        let power = 10_f64.powf((length / 10.0).log10().floor());
        let gap = [1.0, 2.0, 5.0, 10.0]
            .map(|step| step * power)
            .into_iter()
            .find(|gap| length / gap <= 10.0)
            .unwrap_or(length);
        let decimals = (-gap.log10().floor()).max(0.0) as usize;
        for mark in 0..=(length / gap + 1e-9) as u32 {
            let time = f64::from(mark) * gap;
            let x = LEFT + time / length * PLOT_WIDTH;
            self.line((x, MARGIN - 6.0), (x, self.top + 3.0), "#0000001a");
            self.label(
                x,
                self.top + 15.0,
                "middle",
                "#374151",
                &format!("{time:.decimals$} s"),
                80.0,
            );
        }
        self.top += 38.0;
    }

    fn rect(&mut self, x: Range<f64>, y: Range<f64>, fill: &str) {
        let width = (x.end - x.start).max(1.5);
        let height = y.end - y.start;
        self.marks += &format!(
            "<rect x=\"{:.1}\" y=\"{}\" width=\"{width:.1}\" height=\"{height}\" fill=\"{fill}\"/>\n",
            x.start, y.start
        );
    }

    fn line(&mut self, (x1, y1): (f64, f64), (x2, y2): (f64, f64), stroke: &str) {
        self.marks +=
            &format!("<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{stroke}\"/>\n");
    }

    /// Writes `text`, cut short to fit in `room`.
    fn label(&mut self, x: f64, y: f64, anchor: &str, fill: &str, text: &str, room: f64) {
        let text = on_one_line(text);
        let fits = (room / GLYPH) as usize;
        let text: String = if text.chars().count() <= fits {
            text
        } else {
            text.chars().take(fits.saturating_sub(1)).chain((fits > 1).then_some('…')).collect()
        };
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        if !text.is_empty() {
            self.marks += &format!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" fill=\"{fill}\">{text}</text>\n"
            );
        }
    }
}

/// Whether `span` ends in the pixel where the one `before` it starts.
fn is_hidden(span: &Range<f64>, before: &Range<f64>) -> bool {
    span.end.floor() == before.start.floor()
}

/// An SVG path through `points`, with a break where they have no height.
fn path_through(points: &[(f64, Option<f64>)]) -> String {
    let mut path = String::new();
    let mut command = 'M';
    // Of the points in one pixel's width, only the first, the extremes and the last can be seen.
    for pixel in points.chunk_by(|a, b| a.0.floor() == b.0.floor()) {
        let ys: Vec<f64> = pixel.iter().filter_map(|(_, y)| *y).collect();
        let (Some(&first), Some(&last)) = (ys.first(), ys.last()) else {
            command = 'M';
            continue;
        };
        let least = ys.iter().copied().fold(first, f64::min);
        let greatest = ys.iter().copied().fold(first, f64::max);
        let mut shown = vec![first, least, greatest, last];
        shown.dedup();
        for y in shown {
            path += &format!("{command}{:.1} {y:.1}", pixel[0].0);
            command = 'L';
        }
    }
    path
}
