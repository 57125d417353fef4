#include "text/value_file.h"

#include <inttypes.h>

#include "text/bfile.h"

#define NUMPY_SIGNATURE "\x93NUMPY"

static int64_t next_heap(const struct value_file *file) {
  return (int64_t)file->number + file->shift;
}

/* Learns the number of the first value, and puts the heaps before that one in `values`. */
static bool begin(struct value_file *file, struct term first, uint16_t *values, size_t *count) {
  file->begun = true;
  file->numbered = first.numbered;
  file->number = file->first;
  int64_t heap = first.number >> 62 ? -1 : (int64_t)first.number + file->shift;
  if (first.numbered && !file->first_given && (first.number <= 1 || heap == 0 || heap == 1))
    file->number = first.number;
  if (next_heap(file) > MOST_HEAPS_LACKED)
    return fail(file->stream->failure, STATUS_USAGE,
                "%s would start at heap %" PRId64 "; a table may lack only its first 1,024 heaps",
                file->stream->name, next_heap(file));
  for (; (int64_t)*count < next_heap(file); ++*count)
    values[*count] = (uint16_t)game_value(file->game, values, *count);
  return true;
}

static bool next_term(struct value_file *file, struct term *term) {
  if (file->format == VALUES_CSV) return csv_next(&file->csv, file->stream, term);
  if (file->format == VALUES_LIST) return list_next(&file->list, file->stream, term);
  return bfile_next(file->stream, term);
}

static bool read_text(struct value_file *file, uint16_t *values, size_t room, size_t *count) {
  const struct text_stream *stream = file->stream;
  for (struct term term = {0}; *count < room && next_term(file, &term); file->number++) {
    if (!file->begun && !begin(file, term, values, count)) return false;
    if (term.numbered && term.number != file->number)
      return fail(stream->failure, STATUS_USAGE,
                  "%s:%" PRIu64 ": expected heap %" PRIu64
                  "; the heaps must start at 0 or 1, or at --first-heap, and rise by one%s",
                  stream->name, stream->line, file->number,
                  file->format == VALUES_CSV && !file->csv.heading_size
                      ? "; if other columns are meant, head them 'heap' and 'value'"
                      : "");
    if (term.value >= VALUE_LIMIT)
      return fail(stream->failure, STATUS_RESOURCES,
                  "%s:%" PRIu64 ": the value is past 65,535, the largest that a table holds",
                  stream->name, stream->line);
    if (next_heap(file) >= 0) values[(*count)++] = (uint16_t)term.value;
  }
  return !stream->failed;
}

static bool read_raw(struct value_file *file, uint16_t *values, size_t room, size_t *count) {
  struct text_stream *stream = file->stream;
  bool at_start = !file->begun;
  if (at_start && !begin(file, (struct term){0}, values, count)) return false;
  for (size_t size = 1; size && *count < room; at_start = false) {
    uint8_t bytes[STREAM_BUFFER];
    size_t wanted = 2 * (room - *count);
    size = stream_read(stream, bytes, wanted < sizeof bytes ? wanted : sizeof bytes);
    if (stream->failed) return false;
    if (at_start && size >= strlen(NUMPY_SIGNATURE) &&
        memcmp(bytes, NUMPY_SIGNATURE, strlen(NUMPY_SIGNATURE)) == 0)
      return fail(stream->failure, STATUS_USAGE,
                  "%s is a .npy file, which has a header; write raw values with "
                  "array.astype('<u2').tofile(PATH)",
                  stream->name);
    if (size % 2)
      return fail(stream->failure, STATUS_USAGE,
                  "%s has an odd number of bytes: it is cut short, or not u16", stream->name);
    size_t low = file->format == VALUES_U16BE, n = *count;
    for (size_t i = next_heap(file) < 0 ? (size_t)-next_heap(file) : 0; i < size / 2; i++)
      values[n++] = (uint16_t)(bytes[2 * i + low] | bytes[2 * i + !low] << 8);
    *count = n;
    file->number += size / 2;
  }
  return true;
}

bool value_file_read(struct value_file *file, uint16_t *values, size_t room, size_t *count) {
  *count = 0;
  if (!(file->format >= VALUES_U16 ? read_raw : read_text)(file, values, room, count)) return false;
  file->heaps += *count;
  if (file->heaps && (file->numbered || file->number > file->first)) return true;
  return fail(file->stream->failure, STATUS_USAGE, "%s holds no values%s", file->stream->name,
              file->format == VALUES_CSV
                  ? "; they must be the last column, or stand under the heading 'value'"
                  : "");
}
