// octab-verify checks a table of Grundy values.  It is written from docs/format.md and the rules
// of the game, and shares no code with the engine.  Every range is half-open: from..to-1.
#ifndef VERIFY_H
#define VERIFY_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdnoreturn.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define PRINTF(n) __attribute__((format(printf, n, (n) + 1)))
#define INLINE static inline __attribute__((always_inline))
#define U64 "%" PRIu64
#define NONE UINT64_MAX
#define SEGMENT (UINT64_C(1) << 20)
#define MIB (UINT64_C(1) << 20)
#define MAX_HEAPS (UINT64_C(1) << 48)

// The hot loops are plain C, compiled once for each width of vector and chosen at run time.
// WIDE_VECTORS says whether the chosen width is 64 bytes.  Only speed depends on it.
#if !defined(__x86_64__) || defined(PORTABLE)
#define VECTORISED
#define WIDE_VECTORS false
#elif __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#define WIDE_VECTORS __builtin_cpu_supports("x86-64-v4")
#else
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#define WIDE_VECTORS false
#endif

enum { VALUES = 1 << 16, MAX_TAKE = 64, HASH = 16, HEX = 2 * HASH + 1 };

// game.c: the rules, and the classes of heaps
typedef struct {
  char name[72];
  bool grundy;  // splits must be unequal
  unsigned places, digit[MAX_TAKE + 1];
  unsigned splits, split[MAX_TAKE + 1];  // the takes that may leave two heaps
  bool has_position_class;
} Game;
typedef struct {
  unsigned mask;
  bool position;
} Class;
bool parse_game(const char *text, Game *game);
const char *class_name(Class class);

// Whether `value` is rare at `heap`, as that heap's value or as one of its options.
static inline bool is_rare(const Game *game, Class class, uint64_t heap, unsigned value) {
  return (unsigned)__builtin_parity(value & class.mask) ==
         (class.position ? (heap + game->split[0]) % 2 : 0);
}

// quantity.c
bool parse_count(const char *text, uint64_t *count);
bool parse_size(const char *text, uint64_t *bytes);

// options.c
typedef enum { INVARIANTS, RARE, SAMPLE, FULL } Level;
extern const char *const level_names[];
extern struct Options {
  char **argv;
  const char *table, *game, *format, *published, *summary, *receipts, *cover, *compare;
  Level level;
  uint64_t heaps, from, to, seed, samples;  // NONE if not given
  uint64_t shard, shards, threads, memory;
  bool json;
} options;
void parse_options(int argc, char **argv);
int reader_threads(void);

// verdict.c: how the program ends, and what it says meanwhile
typedef enum { PASSED = 0, FAILED = 1, USAGE = 2, ERROR = 3, STOPPED = 75 } Status;
extern struct Verdict {
  char game[72], digest[HEX];
  uint64_t heaps, from, to, heap, rare_checked, sampled, seed;
} verdict;
noreturn void finish(Status status, const char *format, ...) PRINTF(2);
void note(const char *format, ...) PRINTF(1);
void *allocate(size_t count, size_t size);
char *text(const char *format, ...) PRINTF(1);
void catch_signals(void);
bool stopping(void);
void stop_if_asked(void);
double seconds(void);
extern double loading_seconds;  // spent filling memory with values, which is done once
void progress(const char *step, double share);

// tally.c: counts by value and parity of the heap, which give every invariant
typedef struct {
  uint64_t count, first, last;
} Cell;
typedef struct {
  unsigned limit;  // above every value counted
  Cell cell[VALUES][2];
} Tally;
enum { MASK, CLASS, RARE_COUNT, LAST_RARE, MAX_VALUE, MAX_INDEX, ZERO_COUNT, LAST_ZERO, FIGURES };
extern const char *const figure_names[];
void tally_values(Tally *tally, uint64_t first, const uint16_t *values, uint64_t count);
void tally_merge(Tally *into, const Tally *from);
void tally_clear(Tally *tally);
unsigned tally_bits(const Tally *tally);
void tally_figures(const Tally *tally, const Game *game, Class class, uint64_t *figures);
Class best_class(const Tally *tally, const Game *game, const uint64_t *wanted, unsigned bits);

// format.c: the stored bytes.  The parsers return NULL, or what is wrong.
typedef struct {
  uint64_t from, to, entries;
  const uint8_t *bytes;
} StoredTally;
typedef struct {
  Game game;
  uint64_t version, generation, heaps, dropped_from, dropped_to, period, preperiod, proved;
  const uint8_t *hashes;
  uint64_t tallies;
  StoredTally *tally;
} Manifest;
const char *parse_manifest(const uint8_t *bytes, size_t size, Manifest *manifest);
const char *parse_segment(const uint8_t *bytes, size_t size, uint64_t first, uint64_t count,
                          uint8_t *packed, uint16_t *values);
void load_tally(const StoredTally *stored, Tally *tally);
void hash_bytes(const void *bytes, size_t size, uint8_t *hash);
#define PACKED_SIZE (2 * SEGMENT + 8)

// table.c, foreign.c: a table's files
typedef struct {
  const char *path;
  Manifest manifest;
  int tail, raw;  // open files, or -1; `raw` is another program's table, as u16
} Table;
void open_table(Table *table, const char *path);
void open_foreign(Table *table);
bool is_dropped(const Table *table, uint64_t from, uint64_t to);
uint64_t kept_heaps(const Table *table, uint64_t from, uint64_t to);
uint64_t segment_size(const Table *table, uint64_t segment);
void read_segment(const Table *table, uint64_t segment, uint16_t *values);
void finish_if_unread(void);
bool table_digest(const Table *table, uint64_t heaps, char *hex);

// resident.c: G(n) by plain indexing, in bounded memory
extern const uint16_t *G;
void allow_resident(const Table *table, uint64_t bytes);
void hold(uint64_t from, uint64_t to, uint64_t also_from, uint64_t also_to);

// catalogue.c: published figures
typedef struct {
  char *source;
  uint64_t heaps, period, preperiod, figure[FIGURES];  // NONE if not given
} Row;
size_t read_catalogue(const Game *game, Row **rows);

// invariants.c, period.c, summary.c, compare.c
typedef struct {
  const Table *table;
  const Game *game;
  uint64_t heaps, period, preperiod, proved, rows_matched;
  uint64_t new_from;   // the last published limit below `heaps`, or 0
  Tally *tally, *old;  // of all heaps, and of those below new_from
  Class class;         // the one reported, which says which heaps level `rare` recomputes
  uint64_t figure[FIGURES];
} Facts;
void check_invariants(Facts *facts);
void check_period(const Facts *facts);
void read_summary(Facts *facts);
void check_summary(const Facts *facts);
noreturn void compare_tables(const Table *one, const char *other);

// heaps.c, block.c: recomputing
typedef struct {
  const Table *table;
  const Game *game;
  Class class;      // mask 0 makes every heap rare, and then there is no list
  uint64_t count;   // of the rare heaps from 1 on
  uint64_t *entry;  // heap << 16 | value, rising
} RareList;
typedef struct {
  uint64_t heap, work;
  uint16_t *missing;  // the smaller values that have no witness yet
  unsigned missings;
  uint16_t value;
  bool absent;   // no split gives `value`
  bool wrong;    // certainly
  bool partial;  // an option that was needed has a dropped part
} Check;
enum {
  BATCH = 1024,          // heaps that check_heaps() takes
  GROUP = 64,            // heaps that share a tile of splits while it is in cache
  BLOCK = 2048,          // heaps that level `full` tries together
  STRETCH = 64 * BLOCK,  // the most heaps per thread that check_blocks() takes
};
uint64_t settle(const RareList *rare, Check *checks, size_t count, uint64_t *work);
uint64_t block_memory(unsigned bits);
uint64_t check_blocks(const RareList *rare, uint64_t from, uint64_t to, unsigned bits);
uint64_t first_rare_from(const RareList *rare, uint64_t heap);
uint64_t check_heaps(const RareList *rare, const uint64_t *heaps, size_t count, uint64_t *work);
uint64_t plain_mex(const RareList *rare, uint64_t heap, bool *exact);

// levels.c
void recompute(const Facts *facts);

// receipts.c
typedef struct {
  uint64_t from, to;
} Range;
void prepare_receipts(void);
void read_receipts(const Facts *facts, const char *folder, Level level);
Range next_gap(Range range);
void write_receipt(const Facts *facts, Level level, Range range, bool passed);
noreturn void check_cover(const Facts *facts);

#endif
