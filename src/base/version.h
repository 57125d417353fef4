/* Which octab this is. */
#ifndef OCTAB_VERSION_H
#define OCTAB_VERSION_H

/* The commit that it was built from: 40 hexadecimal digits, perhaps with "-dirty"; or "unknown". */
extern const char COMMIT[];

#endif
