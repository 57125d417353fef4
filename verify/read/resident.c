#include "read/resident.h"

#include "base/linux.h"
#include "base/threads.h"

#define BYTES (SEGMENT * sizeof(uint16_t))

// Room for `size` segments from segment `first` on.
typedef struct {
  uint16_t *values;
  bool *is_read;
  uint64_t first, size;
} Buffer;

static const Table *source;
static Buffer resident, sliding[2];

static void resize(Buffer *buffer, uint64_t size) {
  release(buffer->values), release(buffer->is_read);
  *buffer = (Buffer){allocate(size, BYTES), allocate(size, sizeof(bool)), 0, size};
  if (size) prefer_huge_pages(buffer->values, size * BYTES);
}

uint64_t allow_resident(const Table *table, uint64_t bytes) {
  const Manifest *m = &table->manifest;
  source = table;
  resize(&sliding[LOW], 0), resize(&sliding[HIGH], 0);
  resize(&resident, MIN(bytes / BYTES, segments_of(m->dropped_to ? m->dropped_from : m->heaps)));
  return resident.size * SEGMENT;
}

// Moves the buffer to start at segment `first`, and keeps the segments that it still covers.
static void slide(Buffer *buffer, uint64_t first) {
  uint64_t size = buffer->size, up = first - buffer->first, down = buffer->first - first;
  uint64_t step = MIN(size, MIN(up, down)), from = up < down ? step : 0, to = step - from;
  if (step == 0) return;
  memmove(buffer->values + to * SEGMENT, buffer->values + from * SEGMENT, (size - step) * BYTES);
  memmove(buffer->is_read + to, buffer->is_read + from, size - step);
  memset(buffer->is_read + (to ? 0 : size - step), 0, step);
  buffer->first = first;
}

typedef struct {
  Buffer *buffer;
  uint64_t *wanted;
} Load;

static void load(void *context, uint64_t item, unsigned thread) {
  (void)thread;
  const Load *job = context;
  Buffer *buffer = job->buffer;
  uint64_t place = job->wanted[item];
  if (item >= 4 && stopping) return;
  read_segment(source, buffer->first + place, buffer->values + place * SEGMENT);
  buffer->is_read[place] = true;
}

Span hold(Side side, uint64_t from, uint64_t to) {
  uint64_t first = from / SEGMENT, end = segments_of(to), count = 0;
  Buffer *buffer = end <= resident.size ? &resident : &sliding[side];
  if (buffer != &resident && (first < buffer->first || end > buffer->first + buffer->size)) {
    if (end - first > buffer->size) resize(buffer, end - first);
    slide(buffer, first);
  }
  Load job = {buffer, allocate(end - first, sizeof *job.wanted)};
  for (uint64_t segment = first; segment < end; segment++)
    if (!buffer->is_read[segment - buffer->first] &&
        !is_dropped(source, segment * SEGMENT, segment * SEGMENT + 1))
      job.wanted[count++] = segment - buffer->first;
  double began = seconds();
  share_out(count, load, &job);
  // A sliding buffer reads for as long as a step lasts, so that time is the step's own.
  if (buffer == &resident) loading_seconds += seconds() - began;
  release(job.wanted);
  if (count > 4) stop_if_asked();
  finish_if_unread();
  return (Span){buffer->values, buffer->first * SEGMENT};
}
