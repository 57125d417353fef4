#include "text/text.h"

#include <inttypes.h>

#include "text/stream.h"

size_t text_line(struct text text, size_t offset) {
  size_t line = 1;
  for (size_t i = 0; i < offset && i < text.size; i++) line += text.bytes[i] == '\n';
  return line;
}

bool text_load(const char *path, unsigned mebibytes, struct pool *pool, struct text *text,
               struct failure *failure) {
  size_t most = (size_t)mebibytes << 20;
  struct text_stream *stream = pool_take(pool, sizeof *stream, failure);
  *text = (struct text){pool_take(pool, most + 2, failure), 0};
  if (!stream || !text->bytes || !stream_open(stream, path, failure)) return false;
  stream->limited = true;
  for (int byte; text->size <= most && (byte = stream_next(stream)) != EOF;)
    text->bytes[text->size++] = (char)byte;
  stream_close(stream);
  return !stream->failed &&
         (text->size <= most ||
          fail(failure, STATUS_USAGE, "%s:%" PRIu64 ": the file is too large; the limit is %u MiB",
               path, stream->line, mebibytes));
}
