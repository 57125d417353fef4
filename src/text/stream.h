/* Reads a user's file or pipe of any length, as raw bytes or as text.  Text is UTF-8, or UTF-16
 * with a byte order mark, and comes out as UTF-8 with no mark and an LF for every line end. */
#ifndef OCTAB_TEXT_STREAM_H
#define OCTAB_TEXT_STREAM_H

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>

#include "base/failure.h"

enum { STREAM_BUFFER = 1 << 15 };

struct text_stream {
  const char *name; /* for messages */
  uint64_t line;    /* of the last byte or line that was given out, from 1 */
  bool failed;      /* the stream ended early, and *failure says why */
  struct failure *failure;
  /* True if the file's size is limited.  Work that is saved after a signal may need to read such a
   * file, so a signal stops the reading only when no input is ready. */
  bool limited;

  int descriptor;
  bool begun, ended, wide, line_ended;
  iconv_t decoder;  /* if it is `wide`: UTF-16 */
  unsigned returns; /* CRs that wait to see whether an LF follows */
  size_t raw_size, at, end;
  char raw[STREAM_BUFFER], text[4 * STREAM_BUFFER];
};

/* A NULL path is the standard input.  Any later fault fills *failure too: STATUS_USAGE for a file
 * that cannot be read or decoded, STATUS_STOPPED for a signal.  Close it only after success. */
bool stream_open(struct text_stream *stream, const char *path, struct failure *failure);
void stream_close(struct text_stream *stream);

/* Reads raw bytes, and gives their number, which is less than `size` only at the end. */
size_t stream_read(struct text_stream *stream, void *bytes, size_t size);

/* Adds to the text that has not been given out yet.  False at the end, and after a failure. */
bool stream_refill(struct text_stream *stream);

/* The next byte of the text, or EOF. */
static inline int stream_next(struct text_stream *stream) {
  if (stream->at == stream->end && !stream_refill(stream)) return EOF;
  unsigned char byte = (unsigned char)stream->text[stream->at++];
  stream->line += stream->line_ended;
  stream->line_ended = byte == '\n';
  return byte;
}

/* Copies up to `most` digits that come next in the buffer, and gives their number.  A shortcut for
 * stream_next(), in the middle of a line. */
static inline size_t stream_take_digits(struct text_stream *stream, char *digits, size_t most) {
  const char *text = stream->text + stream->at;
  size_t count = 0, left = stream->end - stream->at;
  for (; count < most && count < left && text[count] >= '0' && text[count] <= '9'; count++)
    digits[count] = text[count];
  stream->at += count;
  return count;
}

/* The next line without its end, which the caller may change until the next call; or NULL at the
 * end.  A line of over STREAM_BUFFER bytes, or with a zero byte before any #, is refused. */
char *stream_line(struct text_stream *stream);

/* Fail with STATUS_USAGE, the file, the line and the cause. */
bool stream_refuse(struct text_stream *stream, const char *cause);
bool stream_refuse_binary(struct text_stream *stream);
bool stream_refuse_long_line(struct text_stream *stream);

#endif
