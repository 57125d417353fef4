#include "report/rare_grid.h"

#include "text/csv.h"

static void start(struct rare_grid *grid, const struct summary *summary) {
  struct extension past = summary->extension;
  *grid = (struct rare_grid){
      .first_heap = past.from,
      .width = (summary->figure[FIGURE_LAST_RARE].value - past.from) / RARE_GRID_COLUMNS + 1,
      .least_value = past.min_rare_value,
      .height = (past.max_rare_value - past.min_rare_value) / RARE_GRID_ROWS + 1};
}

/* A heap outside the grid is not counted, so the total then differs from the summary's. */
static void add(void *context, uint64_t heap, unsigned value) {
  struct rare_grid *grid = context;
  uint64_t column = (heap - grid->first_heap) / grid->width;
  uint64_t row = (value - grid->least_value) / grid->height;
  if (column >= RARE_GRID_COLUMNS || row >= RARE_GRID_ROWS) return;
  grid->filled[row][column] = true;
  grid->in_column[column]++;
  grid->in_all++;
}

static void add_from_csv(struct rare_grid *grid, const char *path) {
  struct text_stream stream;
  struct failure ignored;
  struct csv csv = {0};
  if (!stream_open(&stream, path, &ignored)) return;
  for (struct term term = {0}; csv_next(&csv, &stream, &term) && term.value < VALUE_LIMIT;)
    add(grid, term.number, (unsigned)term.value);
  stream_close(&stream);
}

bool rare_grid_make(struct rare_grid *grid, const struct game_data *data) {
  const struct summary *summary = &data->summary;
  struct extension past = summary->extension;
  start(grid, summary);
  if (*data->rare_csv) add_from_csv(grid, data->rare_csv);
  if (grid->in_all == past.rare_count) return true;
  if (!data->store) return false;
  const struct store_facts *facts = store_facts(data->store);
  bool needs_replay = past.from < facts->dropped_to &&
                      summary->figure[FIGURE_LAST_RARE].value >= facts->dropped_from;
  struct failure ignored;
  start(grid, summary);
  return !needs_replay &&
         summary_list_rare(summary, store_source(data->store), past.from, past.rare_count, add,
                           grid, (struct stop){0}, &ignored) &&
         grid->in_all == past.rare_count;
}
