/* Each plot is a script for gnuplot.  It holds only numbers and a game's normal form, never text
 * from a user. */
#include "report/plots.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/durable.h"
#include "base/progress.h"
#include "report/gnuplot.h"
#include "report/rare_grid.h"

#define PALE "'#d5e3f3'"
#define LIGHT "'#8fb4dc'"
#define BLUE "'#1f5496'"
#define PEACH "'#f2a97e'"
#define ORANGE "'#d9480f'"
#define GREY "'#505a6b'"

struct plot {
  FILE *script;
  const char *game;
  const struct outline *outline;
  const struct extension *past; /* the rare heaps from outline->old_limit on */
  uint64_t last_rare;
  const struct rare_grid *grid; /* of those, if they are too many for dots; else NULL */
};

/* The margins are fixed, since gnuplot can only guess how wide a browser will set the text. */
static void begin(const struct plot *plot, const char *title) {
  fprintf(plot->script,
          "set terminal svg size 600,400 font 'sans-serif,17' background 'white' butt\n"
          "set margins at screen 0.14, at screen 0.96, at screen 0.29, at screen 0.89\n"
          "set label '%s: %s' at graph 0.5, screen 0.95 center noenhanced\n"
          "set key at screen 0.5, 0.005 center bottom vertical maxrows 2 Left reverse samplen 1.5\n"
          "set border lc " GREY
          "\nset tics out nomirror scale 0.5\nset grid lt 1 lc '#eceff3'\n"
          "set xtics offset 0,0.2\n",
          plot->game, title);
}

/* The titles of the axes stand at fixed places too, clear of the ticks' labels. */
#define X_TITLE(text) "set label '" text "' at graph 0.5, screen 0.165 center\n"
#define Y_TITLE(text, x) "set label '" text "' at screen " x ", graph 0.5 center rotate by 90\n"
#define VALUE_TITLE Y_TITLE("value", "0.02")

/* Heap 0 has no place on a logarithmic axis, and is drawn with heap 1. */
static double x_of(const struct outline *outline, uint64_t heap) {
  return outline->logarithmic && !heap ? 1 : (double)heap;
}

static double middle(const struct outline *outline, const struct column *column) {
  return (x_of(outline, column->from) + x_of(outline, column->to - 1)) / 2;
}

/* Labels at most six heaps on a linear axis, since their numbers may be long. */
static void set_linear_axis(const struct plot *plot, double from, double to) {
  double step = pow(10, floor(log10(fmax(to - from, 1))));
  step = fmax(step * (to - from < 2 * step ? 0.5 : to - from < 5 * step ? 1 : 2), 1);
  int unit = step >= 5e8 ? 9 : step >= 5e5 ? 6 : 0;
  if (to >= pow(10, unit + 6)) step *= 2;
  fprintf(plot->script, "set xrange [%.1f:%.1f]\n" X_TITLE("heap%s") "set xtics (", from, to,
          unit == 9 ? ", in units of 10^9"
          : unit    ? ", in millions"
                    : "");
  uint64_t first = (uint64_t)(ceil(from / step) * step);
  for (uint64_t heap = first; heap == first || (double)heap <= to; heap += (uint64_t)step)
    fprintf(plot->script, "%s'%.15g' %" PRIu64, heap > first ? ", " : "",
            (double)heap / pow(10, unit), heap);
  fputs(")\n", plot->script);
}

static void set_heap_axes(const struct plot *plot) {
  const struct outline *outline = plot->outline;
  double heaps = (double)outline->heaps;
  if (outline->logarithmic)
    fprintf(plot->script,
            "set logscale x 2\nset format x '2^{%%L}'\nset xtics 1,%d\nunset mxtics\n"
            "set xrange [1:%.0f]\n" X_TITLE("heap"),
            heaps < 0x1p32 ? 16 : 256, heaps * 1.2);
  else
    set_linear_axis(plot, 0, heaps);
  fprintf(plot->script, VALUE_TITLE "set yrange [-0.5:%g]\n%s", outline->largest * 1.05 + 0.5,
          outline->largest < 8 ? "set ytics 1\n" : "");
}

/* Ends the plot command with a dashed line at the last published limit that the table passed.  It
 * is drawn as data, and not as an arrow, so that the key names it. */
static void end_with_old_limit(const struct plot *plot) {
  uint64_t limit = plot->outline->old_limit;
  if (limit)
    fprintf(plot->script,
            ", '-' with lines dt 2 lw 1.5 lc 'black' title 'a published limit'\n"
            "%" PRIu64 " -0.5\n%" PRIu64 " %g\ne",
            limit, limit, plot->outline->largest * 1.05 + 0.5);
  fputc('\n', plot->script);
}

static void script_values(const struct plot *plot) {
  const struct outline *outline = plot->outline;
  begin(plot, "values");
  set_heap_axes(plot);
  fputs("$values << END\n", plot->script);
  if (outline->values) {
    for (unsigned heap = 0; heap < outline->values; heap++)
      fprintf(plot->script, "%u %" PRIu64 "\n", heap, outline->value[heap]);
    fputs("END\nplot $values with points pt 7 ps 0.3 lc " BLUE " title 'G(n)'", plot->script);
  } else {
    for (unsigned i = 0; i < outline->columns; i++) {
      const struct column *column = &outline->column[i];
      /* A column of dropped heaps may be very wide, and then gets a point at each end. */
      bool wide = outline_column_end(outline, column->from) < column->to;
      for (int end = 0; end <= wide; end++) {
        fprintf(
            plot->script, "%.1f",
            wide ? x_of(outline, end ? column->to - 1 : column->from) : middle(outline, column));
        for (unsigned j = 0; j < QUANTILES; j++)
          fprintf(plot->script, " %" PRIu64, column->quantile[j]);
        fputc('\n', plot->script);
      }
    }
    fputs("END\nplot $values using 1:2:6 with filledcurves lc " PALE
          " title 'least to largest', "
          "'' using 1:3:5 with filledcurves lc " LIGHT
          " title 'middle 80%', "
          "'' using 1:4 with lines lw 1.5 lc " BLUE " title 'median'",
          plot->script);
  }
  end_with_old_limit(plot);
}

/* Writes a rectangle, as x, y, left, right, bottom and top, for each run of a column's bands that
 * hold rare heaps.  No rectangle goes beyond the values `least` and `most`. */
static bool put_boxes(const struct plot *plot, const char *name, uint64_t from, uint64_t to,
                      double least, double most) {
  const struct outline *outline = plot->outline;
  bool any = false;
  fprintf(plot->script, "$%s << END\n", name);
  for (const struct column *column = outline->column; column < outline->column + outline->columns;
       column++)
    for (unsigned band = 0; from <= column->from && column->to <= to && band < BANDS; band++) {
      unsigned first = band;
      while (band < BANDS && column->rare_bands >> band & 1) band++;
      if (band == first) continue;
      double bottom = fmax(first * outline->band_width, least) - 0.5;
      fprintf(plot->script, "%.1f %g %.1f %.1f %g %g\n", middle(outline, column), bottom,
              x_of(outline, column->from), (double)column->to, bottom,
              fmin(band * outline->band_width, most + 1) - 0.5);
      any = true;
    }
  fputs("END\n", plot->script);
  return any;
}

/* Ends the data $count, which rises to `count`, and sets the right axis for it. */
static void end_count(const struct plot *plot, uint64_t count) {
  fprintf(plot->script,
          "END\nset y2tics out nomirror scale 0.5 %s\nset format y2 '%%.0f'\nset y2range [0:%.1f]\n"
          "set rmargin at screen 0.805\n" Y_TITLE("rare heaps so far", "0.975"),
          count < 8 ? "1" : "", (double)count * 1.05 + 0.5);
}

#define AS_BOXES "using 1:2:3:4:5:6 with boxxyerror fs solid noborder"
#define COUNT_LINE "$count axes x1y2 with lines lw 2 lc " BLUE " title 'count so far'"

/* Writes the rare heaps past the limit as $past: each of them if the outline lists them all, and
 * otherwise boxes.  Gives the style in which to plot them, or NULL if there are none. */
static const char *put_past(const struct plot *plot) {
  const struct outline *outline = plot->outline;
  if (!outline->listed_count || outline->listed_count < plot->past->rare_count)
    return put_boxes(plot, "past", outline->old_limit, outline->heaps,
                     outline->old_limit ? (double)plot->past->min_rare_value : 0,
                     outline->old_limit ? (double)plot->past->max_rare_value : outline->largest)
               ? AS_BOXES " lc " PEACH
               : NULL;
  fputs("$past << END\n", plot->script);
  for (unsigned i = 0; i < outline->listed_count; i++)
    fprintf(plot->script, "%.0f %" PRIu64 "\n", x_of(outline, outline->listed[i][0]),
            outline->listed[i][1]);
  fputs("END\n", plot->script);
  return "with points pt 7 ps 0.7 lc " ORANGE;
}

static void script_rare(const struct plot *plot) {
  const struct outline *outline = plot->outline;
  begin(plot, "rare heaps");
  set_heap_axes(plot);
  bool any_old = put_boxes(plot, "old", 0, outline->old_limit, 0, outline->largest);
  const char *style = put_past(plot);
  fprintf(plot->script, "$count << END\n%.0f 0\n", x_of(outline, 0));
  for (unsigned i = 0; i < outline->columns; i++)
    fprintf(plot->script, "%.0f %" PRIu64 "\n", x_of(outline, outline->column[i].to - 1),
            outline->column[i].rare_so_far);
  end_count(plot, outline->rare_count);
  fputs("plot ", plot->script);
  if (any_old) fputs("$old " AS_BOXES " lc " LIGHT " title 'before the limit', ", plot->script);
  if (style)
    fprintf(plot->script, "$past %s title '%s', ", style,
            outline->old_limit ? "past the limit" : "rare heaps");
  fputs(COUNT_LINE, plot->script);
  end_with_old_limit(plot);
}

/* Plots a stroke for each run of filled cells in a row, and the count so far. */
static void plot_grid(const struct plot *plot) {
  const struct rare_grid *grid = plot->grid;
  fputs("$past << END\n", plot->script);
  for (unsigned row = 0; row < RARE_GRID_ROWS; row++)
    for (unsigned column = 0; column < RARE_GRID_COLUMNS; column++) {
      unsigned first = column;
      while (column < RARE_GRID_COLUMNS && grid->filled[row][column]) column++;
      double value =
          (double)(grid->least_value + row * grid->height) + (double)(grid->height - 1) / 2;
      if (column > first)
        fprintf(plot->script, "%" PRIu64 " %g\n%" PRIu64 " %g\n\n",
                grid->first_heap + first * grid->width, value,
                grid->first_heap + column * grid->width, value);
    }
  fprintf(plot->script, "END\n$count << END\n%" PRIu64 " 0\n", grid->first_heap);
  for (uint64_t column = 0, count = 0; column < RARE_GRID_COLUMNS; column++)
    fprintf(plot->script, "%" PRIu64 " %" PRIu64 "\n",
            grid->first_heap + (column + 1) * grid->width, count += grid->in_column[column]);
  end_count(plot, grid->in_all);
  fputs("plot $past with lines lw 2.2 lc " ORANGE " title 'rare heaps', " COUNT_LINE "\n",
        plot->script);
}

static void script_rare_past(const struct plot *plot) {
  const struct outline *outline = plot->outline;
  char title[64];
  snprintf(title, sizeof title, "rare heaps from %s on", limit_text(outline->old_limit).text);
  begin(plot, title);
  double from = (double)outline->old_limit, last = (double)plot->last_rare;
  set_linear_axis(plot, from, fmin(last + (last - from) / 10 + 1, (double)outline->heaps));
  double least = (double)plot->past->min_rare_value, most = (double)plot->past->max_rare_value;
  double margin = (most - least) / 10 + 1;
  fprintf(plot->script, VALUE_TITLE "set yrange [%g:%g]\n%s", fmax(least - margin, -0.5),
          most + margin, most - least < 6 ? "set ytics 1\n" : "");
  if (plot->grid)
    plot_grid(plot);
  else
    fprintf(plot->script, "plot $past %s title 'rare heaps'\n", put_past(plot));
}

static uint64_t put_bars(const struct plot *plot, const char *name, bool rare) {
  uint64_t tallest = 0;
  fprintf(plot->script, "$%s << END\n", name);
  for (unsigned bar = 0; bar < plot->outline->bars; bar++) {
    uint64_t count = plot->outline->bar[bar][rare];
    unsigned first = bar * plot->outline->bar_width;
    /* Under a position class one value has heaps of both kinds, which then stand side by side. */
    double aside = !plot->outline->class.by_position ? 0 : rare ? 0.2 : -0.2;
    if (count) fprintf(plot->script, "%.1f %" PRIu64 "\n", first + aside, count);
    if (count > tallest) tallest = count;
  }
  fputs("END\n", plot->script);
  return tallest;
}

static void script_histogram(const struct plot *plot) {
  unsigned width = plot->outline->bar_width, largest = plot->outline->largest;
  begin(plot, "histogram of values");
  uint64_t common = put_bars(plot, "common", false);
  uint64_t rare = put_bars(plot, "rare", true);
  double stroke = (plot->outline->class.by_position ? 200.0 : 440.0) * width / (largest + 2);
  fprintf(plot->script,
          "set logscale y\nset format y '10^{%%L}'\nunset mytics\nset yrange [0.5:%" PRIu64
          "]\n"
          "set xrange [%d:%u]\n%s" X_TITLE("value") "stroke = %.2f\n",
          2 * (common > rare ? common : rare), -1 - (int)largest / 100, largest + 1 + largest / 100,
          largest < 16 ? "set xtics 0,1\n" : "", fmin(fmax(stroke, 0.7), 12));
  if (width > 1)
    fprintf(plot->script, Y_TITLE("heaps per %u values", "0.02") "plot ", width);
  else
    fputs(Y_TITLE("heaps", "0.02") "plot ", plot->script);
  if (common) fputs("$common with impulses lw stroke lc " LIGHT " notitle, ", plot->script);
  if (rare) fputs("$rare with impulses lw stroke lc " ORANGE " notitle, ", plot->script);
  /* The strokes may be too thin to show their colour in the key. */
  fputs("NaN lw 8 lc " LIGHT " title 'common heaps', NaN lw 8 lc " ORANGE " title 'rare heaps'\n",
        plot->script);
}

static const struct kind {
  const char *name, *caption;
  void (*script)(const struct plot *plot);
} kinds[] = {
    {"values", "Values against heap size.  Past the last rare heap, they may come from a sample.",
     script_values},
    {"rare",
     "Rare heaps against heap size.  A dot is one rare heap, and a shaded box holds one or more.",
     script_rare},
    {"rare-past",
     "Rare heaps past the published limit, on their own range of heaps and values.  A dot is one "
     "rare heap, and a stroke is one or more that lie close together.",
     script_rare_past},
    {"histogram", "How many heaps have each value.", script_histogram},
};

static char *draw(const struct kind *kind, struct plot plot, const char *folder,
                  struct failure *failure) {
  plot.script = gnuplot_file(folder, failure);
  if (!plot.script) return NULL;
  kind->script(&plot);
  char *svg = gnuplot_draw(plot.script, folder, failure);
  fclose(plot.script);
  return svg;
}

bool plots_write(struct document *document, const char *folder, const struct game_data *data,
                 struct failure *failure) {
  const char *game = data->summary.game.name;
  struct plot plot = {NULL, game, &data->outline, &data->summary.extension,
                      .last_rare = data->summary.figure[FIGURE_LAST_RARE].value};
  document_heading(document, 4, "Plots");
  if (!data->outline.columns) {
    document_paragraph(
        document, "There are no plots, because %s.",
        data->store ? "the table is empty" : "the results have no outline.json of this table");
    return true;
  }
  struct rare_grid grid;
  bool any_past = plot.past->from && plot.past->rare_count;
  bool all_listed = data->outline.listed_count >= plot.past->rare_count;
  if (any_past && !all_listed && rare_grid_make(&grid, data)) plot.grid = &grid;
  for (const struct kind *kind = kinds; kind < kinds + sizeof kinds / sizeof *kinds; kind++) {
    if (kind->script == script_rare_past && !(any_past && (all_listed || plot.grid))) continue;
    char file[GAME_NAME_SIZE + 16], path[PATH_MAX];
    snprintf(file, sizeof file, "%s-%s.svg", game, kind->name);
    struct failure cause;
    char *svg = draw(kind, plot, folder, &cause);
    if (!svg) {
      document_warning(document, "Plots are left out, because %s.", cause.message);
      log_line("%s: plots are left out, because %s", game, cause.message);
      return true;
    }
    document_figure(document, svg, file, kind->caption);
    bool written =
        path_join(path, folder, file, failure) && durable_write(path, svg, strlen(svg), failure);
    free(svg);
    if (!written) return false;
  }
  return true;
}
