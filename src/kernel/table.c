#include "kernel/table.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/linux.h"
#include "base/quantity.h"

/* Moving more than this at once would keep a signal waiting. */
#define MOST_MOVED (UINT64_C(1) << 29)

static bool read_stored(struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  if (!table->stored.read)
    return fail(failure, STATUS_RESOURCES, "the table does not fit its memory, and is not stored");
  return table->stored.read(table->stored.context, from, to, values, failure);
}

static bool load(struct table *table, uint64_t from, uint64_t to, uint16_t *labels,
                 struct stop stop, struct failure *failure) {
  if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped while loading the table");
  if (!read_stored(table, from, to, labels, failure)) return false;
  coding_encode(table->coding, from, to - from, labels);
  return true;
}

/* Pages are taken only as the table grows into them. */
static bool map(struct table *table, struct failure *failure) {
  size_t bytes = table->mapped * sizeof *table->labels;
  void *labels =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (labels == MAP_FAILED)
    return fail(failure, STATUS_RESOURCES,
                "out of memory: cannot map %s for the table; set memory lower",
                size_text(bytes).text);
  pages_prefer_huge(labels, bytes);
  table->labels = labels;
  table->head = 0;
  table->shift = table->tail_from = table->heaps;
  return true;
}

static void give_back(struct table *table, uint64_t capacity) {
  uint64_t from = round_up(capacity * sizeof *table->labels, (uint64_t)sysconf(_SC_PAGESIZE)),
           to = table->capacity * sizeof *table->labels;
  if (from < to) pages_release((char *)table->labels + from, to - from);
  table->capacity = capacity;
}

/* Moves what is resident of the heaps from `tail_from` on to just after a head of this size. */
static void move_tail(struct table *table, uint64_t head, uint64_t tail_from) {
  uint64_t first = most(tail_from, table->tail_from);
  const uint16_t *old = table_tail(table, first);
  table->head = table->tail_from ? least(table->head, head) : head;
  table->tail_from = first;
  table->shift = tail_from - head;
  if (old != table_tail(table, first))
    memmove(table_tail(table, first), old, (table->heaps - first) * sizeof *old);
}

bool table_arrange(struct table *table, uint64_t capacity, struct stop stop,
                   struct failure *failure) {
  if (!table->labels && !map(table, failure)) return false;
  uint64_t head = 0, tail_from = 0;
  uint64_t ends = table->ends && table->heaps > 2 * table->ends + SEGMENT_HEAPS ? table->ends : 0;
  if (table->heaps >= capacity || (table->tail_from && ends)) {
    head = least(capacity / 4, ends ? ends : UINT64_MAX);
    uint64_t tail = least(least(capacity / 2, MOST_MOVED), 2 * head);
    /* More of the tail stays if it is resident already, but no more is loaded. */
    tail_from = most(table->heaps - least(tail, table->heaps - head),
                     ends ? least(table->heaps - ends, table->tail_from) : 0);
  }
  uint64_t loaded = table->head;
  move_tail(table, head, tail_from);
  if (!tail_from && table->tail_from) table->head = loaded;
  give_back(table, capacity);
  for (uint64_t end = tail_from ? head : table->tail_from, to; table->head < end;
       table->head = to) {
    to = least(end, round_up(table->head + 1, SEGMENT_HEAPS));
    if (!load(table, table->head, to, table->labels + table->head, stop, failure)) return false;
  }
  if (!tail_from) table->head = table->tail_from = 0;
  for (uint64_t from; table->tail_from > tail_from; table->tail_from = from) {
    from = most(tail_from, (table->tail_from - 1) / SEGMENT_HEAPS * SEGMENT_HEAPS);
    if (!load(table, from, table->tail_from, table_tail(table, from), stop, failure)) return false;
  }
  return true;
}

void table_unload(struct table *table) {
  if (table->labels) munmap(table->labels, table->mapped * sizeof *table->labels);
  table->labels = NULL;
  table->capacity = table->head = table->tail_from = table->shift = 0;
}

static bool copy(struct table *table, uint64_t from, uint64_t to, bool as_labels, uint16_t *out,
                 struct failure *failure) {
  uint64_t ends[] = {table->head, table->tail_from, to};
  for (unsigned part = 0; part < 3; part++) {
    uint64_t end = least(ends[part], to);
    if (end <= from) continue;
    const uint16_t *resident = table_view(table, from, end);
    if (!resident && !read_stored(table, from, end, out, failure)) return false;
    if (!resident && as_labels) coding_encode(table->coding, from, end - from, out);
    if (resident && as_labels) memcpy(out, resident, (end - from) * sizeof *out);
    if (resident && !as_labels)
      table->primitives->decode(table->coding, from, end - from, resident, out);
    out += end - from;
    from = end;
  }
  return true;
}

bool table_labels(struct table *table, uint64_t from, uint64_t to, uint16_t *labels,
                  struct failure *failure) {
  return copy(table, from, to, true, labels, failure);
}

bool table_values(struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  return copy(table, from, to, false, values, failure);
}

static bool read_values(void *table, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  return table_values(table, from, to, values, failure);
}

struct source table_source(struct table *table) {
  return (struct source){read_values, table};
}

static void recode(const struct table *table, struct coding coding, uint64_t from, uint64_t to,
                   uint16_t *labels) {
  enum { CACHED = 1 << 13 };
  for (uint64_t at = from; at < to; at += CACHED, labels += CACHED) {
    table->primitives->decode(table->coding, at, least(CACHED, to - at), labels, labels);
    coding_encode(coding, at, least(CACHED, to - at), labels);
  }
}

void table_recode(struct table *table, struct coding coding) {
  if (table->labels && !coding_equal(coding, table->coding)) {
    recode(table, coding, 0, table->head, table->labels);
    recode(table, coding, table->tail_from, table->heaps, table_tail(table, table->tail_from));
  }
  table->coding = coding;
}
