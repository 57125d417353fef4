#include "kernel/table.h"

#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>

/* Moving more than this at once would keep a signal waiting. */
#define MOST_MOVED (UINT64_C(1) << 29)

static uint64_t tail_to_keep(const struct table *table) {
  return least(table->capacity / 2, MOST_MOVED);
}

uint64_t table_head_kept(const struct table *table) {
  return table->forgotten ? table->head : table->heaps;
}

uint64_t table_tail_kept(const struct table *table) {
  if (!table->forgotten) return table->heaps;
  return least(table->heaps - table->head - table->forgotten, tail_to_keep(table));
}

static bool read_stored(const struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                        struct failure *failure) {
  ((struct table *)table)->lacked = from < table->dropped_to && table->dropped_from < to;
  if (table->lacked)
    return fail(failure, STATUS_RESOURCES,
                "heap %" PRIu64 " cannot be settled without heap %" PRIu64
                ", which keep: window has dropped; compute this game afresh with keep: all",
                table->heaps, most(from, table->dropped_from));
  if (!table->stored.read)
    return fail(failure, STATUS_RESOURCES, "the table does not fit its memory, and is not stored");
  return table->stored.read(table->stored.context, from, to, values, failure);
}

static bool load_part(struct table *table, uint64_t from, uint64_t to, uint16_t *codes,
                      struct stop stop, struct failure *failure) {
  for (uint64_t at = from, end; at < to; at = end) {
    end = least(to, (at / SEGMENT_HEAPS + 1) * SEGMENT_HEAPS);
    if (stop_asked(stop)) return fail(failure, STATUS_STOPPED, "stopped while loading the table");
    if (!read_stored(table, at, end, codes + (at - from), failure)) return false;
    coding_encode(table->coding, at, end - at, codes + (at - from));
  }
  return true;
}

bool table_load(struct table *table, struct stop stop, struct failure *failure) {
  /* Pages are taken only as the table grows into them. */
  size_t bytes = table->capacity * sizeof *table->codes;
  void *codes =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (codes == MAP_FAILED)
    return fail(failure, STATUS_RESOURCES,
                "out of memory: cannot map %zu MiB for the table; set memory lower", bytes >> 20);
  (void)madvise(codes, bytes, MADV_HUGEPAGE);
  table->codes = codes;
  table->head = table->capacity / 4;
  uint64_t tail_from = table->heaps < table->capacity ? 0 : table->heaps - tail_to_keep(table);
  if (table->dropped_to) {
    table->head = least(table->head, table->dropped_from);
    tail_from = most(tail_from, table->dropped_to);
  }
  table->forgotten = tail_from ? tail_from - table->head : 0;
  bool loaded =
      (!tail_from || load_part(table, 0, table->head, codes, stop, failure)) &&
      load_part(table, tail_from, table->heaps, table_tail(table, tail_from), stop, failure);
  if (!loaded) table_unload(table);
  return loaded;
}

void table_unload(struct table *table) {
  if (table->codes) munmap(table->codes, table->capacity * sizeof *table->codes);
  table->codes = NULL;
  table->forgotten = 0;
}

uint64_t table_make_room(struct table *table) {
  if (table->heaps - table->forgotten == table->capacity) {
    uint64_t kept = tail_to_keep(table);
    memmove(table->codes + table->head, table_tail(table, table->heaps - kept),
            kept * sizeof *table->codes);
    table->forgotten = table->heaps - kept - table->head;
  }
  return table->capacity - (table->heaps - table->forgotten);
}

const uint16_t *table_view(const struct table *table, uint64_t from, uint64_t to) {
  if (!table->codes) return NULL;
  if (!table->forgotten || to <= table->head) return table->codes + from;
  return from >= table->head + table->forgotten ? table_tail(table, from) : NULL;
}

static bool copy(const struct table *table, uint64_t from, uint64_t to, bool as_codes,
                 uint16_t *out, struct failure *failure) {
  uint64_t ends[] = {table->head, table->head + table->forgotten, to};
  for (unsigned part = 0; part < 3; part++) {
    uint64_t end = least(ends[part], to);
    if (end <= from) continue;
    const uint16_t *resident = table_view(table, from, end);
    if (resident) {
      memcpy(out, resident, (end - from) * sizeof *out);
      if (!as_codes) coding_decode(table->coding, from, end - from, out);
    } else {
      if (!read_stored(table, from, end, out, failure)) return false;
      if (as_codes) coding_encode(table->coding, from, end - from, out);
    }
    out += end - from;
    from = end;
  }
  return true;
}

bool table_codes(const struct table *table, uint64_t from, uint64_t to, uint16_t *codes,
                 struct failure *failure) {
  return copy(table, from, to, true, codes, failure);
}

bool table_values(const struct table *table, uint64_t from, uint64_t to, uint16_t *values,
                  struct failure *failure) {
  return copy(table, from, to, false, values, failure);
}

static void recode(struct coding old, struct coding new, uint64_t from, uint64_t to,
                   uint16_t *codes) {
  enum { CACHED = 1 << 13 };
  for (uint64_t at = from; at < to; at += CACHED) {
    coding_decode(old, at, least(CACHED, to - at), codes + (at - from));
    coding_encode(new, at, least(CACHED, to - at), codes + (at - from));
  }
}

void table_recode(struct table *table, struct coding coding) {
  if (table->codes) {
    uint64_t head = table->forgotten ? table->head : 0, tail_from = head + table->forgotten;
    recode(table->coding, coding, 0, head, table->codes);
    recode(table->coding, coding, tail_from, table->heaps, table_tail(table, tail_from));
  }
  table->coding = coding;
}
