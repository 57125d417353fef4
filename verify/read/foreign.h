// Another program's table.  Raw values in a file are read in place.  All else is first copied to
// raw values from heap 0 on, as --first-heap and --shift say.
#ifndef VERIFY_FOREIGN_H
#define VERIFY_FOREIGN_H

#include "read/table.h"

// Fills in a table that has only its path and its game.
void open_foreign(Table *table);

#endif
