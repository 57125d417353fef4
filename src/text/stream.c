#include "text/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"

enum { WAIT_MS = 100 };

static bool cannot_read(struct text_stream *stream) {
  stream->failed = true;
  return fail(stream->failure, errno == EIO || errno == ENOMEM ? STATUS_RESOURCES : STATUS_USAGE,
              "cannot read %s: %s", stream->name, strerror(errno));
}

bool stream_refuse(struct text_stream *stream, const char *cause) {
  stream->failed = true;
  return fail(stream->failure, STATUS_USAGE, "%s:%" PRIu64 ": %s", stream->name, stream->line,
              cause);
}

bool stream_refuse_binary(struct text_stream *stream) {
  return stream_refuse(stream,
                       "this is not plain text; save it as UTF-8 text or CSV, unpack a compressed "
                       "file, and read raw values with --format u16 or u16be");
}

bool stream_refuse_long_line(struct text_stream *stream) {
  return stream_refuse(stream, "the line is too long; values in a row need --format list");
}

bool stream_open(struct text_stream *stream, const char *path, struct failure *failure) {
  *stream = (struct text_stream){path ? path : "-", .failure = failure, .line_ended = true};
  /* Without O_NONBLOCK, opening a FIFO would wait for its writer, and no signal could end that. */
  stream->descriptor = path ? open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC) : STDIN_FILENO;
  return stream->descriptor >= 0 || cannot_read(stream);
}

void stream_close(struct text_stream *stream) {
  if (stream->wide) (void)iconv_close(stream->decoder);
  if (stream->descriptor != STDIN_FILENO) (void)close(stream->descriptor);
}

size_t stream_read(struct text_stream *stream, void *bytes, size_t size) {
  size_t done = 0;
  while (done < size && !stream->ended && !stream->failed) {
    struct pollfd input = {stream->descriptor, POLLIN, 0};
    if (interrupt_signal() && !(stream->limited && poll(&input, 1, 0) > 0)) {
      stream->failed = true;
      failure_set(stream->failure, STATUS_STOPPED, "stopped by %s while reading %s",
                  interrupt_signal(), stream->name);
    } else if (poll(&input, 1, WAIT_MS) > 0) {
      ssize_t got = read(stream->descriptor, (char *)bytes + done, size - done);
      if (got < 0 && errno != EAGAIN) cannot_read(stream);
      if (got > 0) done += (size_t)got;
      stream->ended = got == 0;
    }
  }
  return done;
}

/* Gives the number of raw bytes to skip.  iconv reads the mark of UTF-16 itself. */
static size_t read_mark(struct text_stream *stream) {
  const char *raw = stream->raw;
  stream->begun = true;
  if (memcmp(raw, "\xff\xfe", 2) == 0 || memcmp(raw, "\xfe\xff", 2) == 0) {
    stream->decoder = iconv_open("UTF-8", "UTF-16");
    stream->wide = (intptr_t)stream->decoder != -1 || cannot_read(stream);
  }
  return memcmp(raw, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* CR CR LF is one line end: a program on Windows writes it when it adds a CR of its own. */
static void append(struct text_stream *stream, const char *bytes, size_t size) {
  char *out = stream->text + stream->end;
  if (!stream->returns && !memchr(bytes, '\r', size)) {
    memcpy(out, bytes, size);
    stream->end += size;
    return;
  }
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] == '\r' && stream->returns < 2) {
      stream->returns++;
      continue;
    }
    for (; stream->returns && bytes[i] != '\r'; stream->returns--)
      if (bytes[i] != '\n') *out++ = '\n';
    *out++ = (char)(bytes[i] == '\r' ? '\n' : bytes[i]);
  }
  stream->end = (size_t)(out - stream->text);
}

bool stream_refill(struct text_stream *stream) {
  size_t kept = stream->end - stream->at;
  memmove(stream->text, stream->text + stream->at, kept);
  stream->at = 0;
  stream->end = kept;
  while (stream->end == kept && !stream->failed) {
    size_t left = stream->raw_size +=
        stream_read(stream, stream->raw + stream->raw_size, STREAM_BUFFER - stream->raw_size);
    if (!left) {
      if (!stream->returns) return false;
      append(stream, "\n", 1);
      break;
    }
    char *in = stream->raw + (stream->begun ? 0 : read_mark(stream));
    if (stream->wide) {
      char decoded[2 * STREAM_BUFFER], *out = decoded;
      (void)iconv(stream->decoder, &in, &left, &out, &(size_t){sizeof decoded});
      append(stream, decoded, (size_t)(out - decoded));
    } else {
      append(stream, in, left - (size_t)(in - stream->raw));
      left = 0;
    }
    if (left == stream->raw_size) {
      stream->line += stream->line_ended;
      return stream_refuse(stream, "invalid UTF-16; save the file as UTF-8 text");
    }
    memmove(stream->raw, in, stream->raw_size = left);
  }
  return !stream->failed;
}

char *stream_line(struct text_stream *stream) {
  char *end;
  while (!(end = memchr(stream->text + stream->at, '\n', stream->end - stream->at))) {
    if (stream->end - stream->at <= STREAM_BUFFER && stream_refill(stream)) continue;
    if (stream->failed || stream->at == stream->end) return NULL;
    stream->text[stream->end++] = '\n';
  }
  char *line = stream->text + stream->at;
  size_t length = (size_t)(end - line);
  stream->at += length + 1;
  stream->line++;
  *end = '\0';
  if (strlen(line) < length && !strchr(line, '#'))
    stream_refuse_binary(stream);
  else if (length > STREAM_BUFFER)
    stream_refuse_long_line(stream);
  return stream->failed ? NULL : line;
}
