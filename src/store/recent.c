#include "store/recent.h"

#include <stdlib.h>

#include "base/durable.h"

void recent_reset(struct recent *recent) {
  for (struct slot *slot = recent->slot; slot < recent->slot + RECENT_SLOTS; slot++) {
    slot->segment = NO_SEGMENT;
    tally_free(&slot->tally);
  }
}

struct slot *recent_find(struct recent *recent, uint64_t segment) {
  for (struct slot *slot = recent->slot; slot < recent->slot + RECENT_SLOTS; slot++)
    if (slot->segment == segment) return slot;
  return NULL;
}

/* A window has one task, as it writes little and needs the memory for its slots. */
static struct write_task *task_for(struct recent *recent, const struct slot *slot) {
  return &recent->task[*recent->keep == KEEP_WINDOW ? 0 : slot->segment % WRITER_TASKS];
}

static void run_task(struct write_task *task, const char *folder) {
  task->failed = !segment_write(&task->codec, sealed_file(folder, task->slot->segment),
                                task->slot->values, &task->failure);
  task->running = false;
}

static bool wait_for(struct write_task *task, struct failure *failure) {
  if (task->running) {
#pragma omp taskwait
  }
  task->slot = NULL;
  if (task->failed) *failure = task->failure;
  return !task->failed;
}

bool recent_write(struct recent *recent, struct slot *slot, struct failure *failure) {
  struct write_task *task = task_for(recent, slot);
  if (!wait_for(task, failure)) return false;
  slot->deferred = false;
  recent->unsynced = true;
  task->slot = slot;
  task->running = true;
#pragma omp task
  run_task(task, recent->folder);
  return true;
}

struct slot *recent_find_or_add(struct recent *recent, uint64_t segment, struct failure *failure) {
  struct slot *slot = recent_find(recent, segment);
  if (slot) return slot;
  slot = &recent->slot[segment % (*recent->keep == KEEP_WINDOW ? RECENT_SLOTS : WRITER_TASKS + 1)];
  /* The segment that is there must be on disk first. */
  struct write_task *task = task_for(recent, slot);
  if ((slot->deferred && !recent_write(recent, slot, failure)) ||
      (task->slot == slot && !wait_for(task, failure)))
    return NULL;
  if (!slot->values) slot->values = segment_allocate();
  if (!slot->values) {
    file_no_memory(recent->folder, failure);
    return NULL;
  }
  slot->segment = segment;
  return slot;
}

bool recent_flush(struct recent *recent, struct failure *failure) {
  for (struct slot *slot = recent->slot; slot < recent->slot + RECENT_SLOTS; slot++)
    if (slot->deferred && !recent_write(recent, slot, failure)) return false;
  for (int i = 0; i < WRITER_TASKS; i++)
    if (!wait_for(&recent->task[i], failure)) return false;
  if (recent->unsynced && !durable_sync_folder(path_in(recent->folder, SEGMENTS).text, failure))
    return false;
  recent->unsynced = false;
  return true;
}

void recent_release(struct recent *recent, uint64_t kept) {
  for (int i = 0; i < WRITER_TASKS; i++) codec_free(&recent->task[i].codec);
  for (struct slot *slot = recent->slot; slot < recent->slot + RECENT_SLOTS; slot++) {
    if (kept != NO_SEGMENT && slot->segment == kept) continue;
    free(slot->values);
    *slot = (struct slot){.segment = NO_SEGMENT, .tally = slot->tally};
  }
}

void recent_free(struct recent *recent) {
#pragma omp taskwait
  recent_release(recent, NO_SEGMENT);
  recent_reset(recent);
}
