/* The commit that this octab was built from. */
#ifndef OCTAB_VERSION_H
#define OCTAB_VERSION_H

/* 40 hexadecimal digits, perhaps with "-dirty"; or "unknown". */
extern const char COMMIT[];

#endif
