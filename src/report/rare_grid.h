/* Sorts the rare heaps past a published limit into the cells of a grid, for their plot.  The cells
 * are about as fine as the plot, so the drawing stays small however many heaps there are. */
#ifndef OCTAB_REPORT_RARE_GRID_H
#define OCTAB_REPORT_RARE_GRID_H

#include "report/game_data.h"

enum { RARE_GRID_COLUMNS = 200, RARE_GRID_ROWS = 100 };

struct rare_grid {
  uint64_t first_heap, width;   /* column i has `width` heaps from first_heap + i * width on */
  uint64_t least_value, height; /* and a row has `height` values, in the same way */
  bool filled[RARE_GRID_ROWS][RARE_GRID_COLUMNS];
  uint64_t in_column[RARE_GRID_COLUMNS], in_all;
};

/* Makes the grid of the summary's extension, which must have a rare heap.  False if neither
 * rare.csv nor the table, without a replay, gives the rare heaps that the summary describes. */
bool rare_grid_make(struct rare_grid *grid, const struct game_data *data);

#endif
