#include "store/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "base/least.h"
#include "store/durable.h"

enum { MOST_WAITING = 1 << 19, PIECE = 1 << 15 };

bool ledger_add(struct ledger *ledger, const void *bytes, size_t size, struct failure *failure) {
  struct bytes *waiting = &ledger->waiting;
  if (waiting->size + size > ledger->room) {
    size_t room = 2 * (waiting->size + size);
    uint8_t *data = realloc(waiting->data, room);
    if (!data)
      return fail(failure, STATUS_RESOURCES, "out of memory while writing %s", ledger->path.text);
    waiting->data = data;
    ledger->room = room;
  }
  put_bytes(waiting->data + waiting->size, bytes, size);
  waiting->size += size;
  return waiting->size < MOST_WAITING || ledger_flush(ledger, failure);
}

bool ledger_flush(struct ledger *ledger, struct failure *failure) {
  struct bytes *waiting = &ledger->waiting;
  if (!waiting->size) return true;
  if (!durable_append(ledger->path.text, ledger->written, waiting->data, waiting->size, failure))
    return false;
  ledger->written += waiting->size;
  waiting->size = 0;
  return true;
}

enum finding ledger_read(const struct ledger *ledger, uint64_t offset, void *bytes, size_t size,
                         struct failure *failure) {
  size_t on_disk = offset < ledger->written ? least(size, ledger->written - offset) : 0;
  if (on_disk < size)
    memcpy((uint8_t *)bytes + on_disk, ledger->waiting.data + (offset + on_disk - ledger->written),
           size - on_disk);
  return on_disk ? file_read_at(ledger->path.text, offset, bytes, on_disk, failure) : FILE_SOUND;
}

enum finding ledger_hash(const struct ledger *ledger, uint64_t offset, uint64_t size,
                         struct hasher *hasher, struct failure *failure) {
  for (uint64_t done = 0; done < size; done += PIECE) {
    uint8_t piece[PIECE];
    size_t length = least(size - done, PIECE);
    enum finding finding = ledger_read(ledger, offset + done, piece, length, failure);
    if (finding != FILE_SOUND) return finding;
    hasher_add(hasher, piece, length);
  }
  return FILE_SOUND;
}

bool ledger_copy(const struct ledger *ledger, uint64_t offset, uint64_t size, struct ledger *to,
                 struct failure *failure) {
  for (uint64_t done = 0; done < size; done += PIECE) {
    uint8_t piece[PIECE];
    size_t length = least(size - done, PIECE);
    if (ledger_read(ledger, offset + done, piece, length, failure) != FILE_SOUND ||
        !ledger_add(to, piece, length, failure))
      return false;
  }
  return true;
}

void ledger_cut(struct ledger *ledger, uint64_t size) {
  ledger->written = least(ledger->written, size);
  ledger->waiting.size = size - ledger->written;
}

void ledger_free(struct ledger *ledger) {
  free(ledger->waiting.data);
  ledger->waiting = (struct bytes){0};
  ledger->written = ledger->room = 0;
}
