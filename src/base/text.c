#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "base/interrupt.h"

enum { WAIT_MS = 100 };

size_t text_line(struct text text, size_t offset) {
  size_t line = 1;
  for (size_t i = 0; i < offset && i < text.size; i++)
    line += text.bytes[i] == '\n' || (text.bytes[i] == '\r' && text.bytes[i + 1] != '\n');
  return line;
}

static bool cannot_read(const char *path, struct failure *failure) {
  return fail(failure, errno == EIO || errno == ENOMEM ? STATUS_RESOURCES : STATUS_USAGE,
              "cannot read %s: %s", path, strerror(errno));
}

static bool read_all(int file, const char *path, size_t room, struct text *text,
                     struct failure *failure) {
  while (text->size < room) {
    if (poll(&(struct pollfd){file, POLLIN, 0}, 1, WAIT_MS) < 1) {
      if (!interrupt_signal()) continue;
      return fail(failure, STATUS_STOPPED, "stopped by %s while waiting for %s", interrupt_signal(),
                  path);
    }
    ssize_t got = read(file, text->bytes + text->size, room - text->size);
    if (got == 0) break;
    if (got < 0 && errno != EAGAIN) return cannot_read(path, failure);
    if (got > 0) text->size += (size_t)got;
  }
  return true;
}

static bool from_utf16(const char *path, struct pool *pool, struct text *text,
                       struct failure *failure) {
  struct text wide = *text;
  size_t room = 2 * wide.size;
  char *out = text->bytes = pool_take(pool, room + 1, failure);
  if (!out) return false;
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) return cannot_read(path, failure);
  (void)iconv(converter, &wide.bytes, &wide.size, &out, &room);
  (void)iconv_close(converter);
  text->size = (size_t)(out - text->bytes);
  return !wide.size ||
         fail(failure, STATUS_USAGE, "%s:%zu: invalid UTF-16; save the file as UTF-8 text", path,
              text_line(*text, text->size));
}

static void unify_line_ends(struct text *text) {
  size_t size = 0;
  for (size_t i = strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < text->size; i++)
    if (text->bytes[i] != '\r')
      text->bytes[size++] = text->bytes[i];
    else if (text->bytes[i + 1] != '\n')
      text->bytes[size++] = '\n';
  text->bytes[text->size = size] = '\0';
}

bool text_load(const char *path, unsigned mebibytes, struct pool *pool, struct text *text,
               struct failure *failure) {
  size_t most = (size_t)mebibytes << 20;
  *text = (struct text){pool_take(pool, most + 2, failure), 0};
  if (!text->bytes) return false;
  /* Otherwise opening a FIFO would wait for its writer, deaf to signals. */
  int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return cannot_read(path, failure);
  bool whole = read_all(file, path, most + 1, text, failure);
  (void)close(file);
  if (!whole) return false;
  if (text->size > most)
    return fail(failure, STATUS_USAGE, "%s:%zu: the file is too large; the limit is %u MiB", path,
                text_line(*text, most), mebibytes);
  bool wide = strncmp(text->bytes, "\xff\xfe", 2) == 0 || strncmp(text->bytes, "\xfe\xff", 2) == 0;
  if (wide && !from_utf16(path, pool, text, failure)) return false;
  unify_line_ends(text);
  return true;
}
