/* The record that a table keeps of its history: its checks, and the runs that worked on it.
 * docs/jobs.md explains the fields, under checks.json. */
#ifndef OCTAB_RECORD_H
#define OCTAB_RECORD_H

#include "catalogue/row.h"

/* Each level checks all that the one before does. */
enum level { LEVEL_NONE, LEVEL_INVARIANTS, LEVEL_RARE, LEVEL_SAMPLE, LEVEL_FULL };
enum check_kind { CHECK_GATE, CHECK_PERIOD, CHECK_VERIFY, CHECK_RESUME };

/* Each ends with NULL. */
extern const char *const LEVEL_NAMES[], *const CHECK_NAMES[];

struct texts {
  const char **text;
  size_t count;
};

/* Adds a copy of `text` unless it is there. */
bool texts_add(struct texts *texts, const char *text, struct pool *pool, struct failure *failure);

/* What a passed check established, as the verifier lists it. */
struct established {
  const char *json;          /* the whole list; NULL for a check that is older than such lists */
  uint64_t from, to;         /* each of these heaps was recomputed, or a receipt says so */
  uint64_t from_receipts;    /* how many heaps rest on receipts that were there before the check */
  struct periodicity period; /* its comparisons were made; 0 if they were not */
  struct maybe depth;        /* exactly that of all the heaps checked */
  bool by_window;            /* under Flammenkamp's criterion, and not Guy and Smith's */
  bool proved;               /* and every heap that it rests on was recomputed */
};

struct check {
  enum check_kind kind;
  enum level level;
  uint64_t heaps;
  struct published_rows published;
  struct maybe from, to, seed; /* as asked for, and then as the verifier had them */

  bool passed;
  bool owed; /* it failed, the heaps were rewound, and it is to be repeated on the new ones */
  struct established established;
  const char *message, *date, *commit;
  struct texts notes;
  char digest[HASH_TEXT_SIZE];
  struct maybe heap, rare_checked, sampled, depth;
  double seconds;
};

/* The table that this one went on from, and the check that its own record claimed. */
struct inherited {
  uint64_t heaps; /* 0 if there is none */
  const char *digest;
  enum level level;
  const char *date, *commit; /* may be "" */
};

/* {0} is an empty record.  What is added to it must last as long as it does. */
struct record {
  struct pool pool;
  struct check *check; /* in the order they ran */
  size_t checks;
  json_t *runs;         /* as results/history.h has them */
  struct check *failed; /* must pass before the table is extended or trusted; or NULL */
  uint64_t imported;    /* how many heaps, from heap 0, came from another program */
  struct inherited inherited;
  uint64_t period_tried; /* a size known to prove no period */
  struct maybe rewound;  /* the --rewind of a run that has not ended yet */
};

void record_free(struct record *record);

/* If the check failed, the table counts as failed until record->failed is cleared. */
bool record_add_check(struct record *record, const struct check *check, struct failure *failure);

/* Fails with STATUS_CHECK_FAILED if the table, which is in `folder`, has failed a check. */
bool record_is_sound(const struct record *record, const char *folder, struct failure *failure);

/* Forgets the passed checks of heaps that the table no longer has.  Failed checks are kept. */
void record_shorten(struct record *record, uint64_t heaps);

/* For a rewind to `heaps`.  If that removes every heap that a failed check left in doubt, the table
 * no longer counts as failed, and the check is marked as owed. */
void record_rewind(struct record *record, uint64_t heaps);

/* The owed check of the fewest heaps, or NULL. */
const struct check *record_owed(const struct record *record);

/* Forgets every passed check, so that each is made again. */
void record_forget_passes(struct record *record);

/* The last check that found the table to match the row, or NULL; and all rows that it matches. */
const struct check *record_matched(const struct record *record, const struct row *row);
bool record_rows(struct record *record, struct published_rows *rows, struct failure *failure);

/* Whether a check has also compared the row's depth. */
bool record_matched_depth(const struct record *record, const struct row *row);

/* Every heap before this one has been recomputed by a passed check. */
uint64_t record_recomputed(const struct record *record);

/* True if any of the first `heaps` heaps was imported and no `full` check has covered it. */
bool record_unverified(const struct record *record, uint64_t heaps);

#endif
