#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/durable.h"
#include "base/interrupt.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "cli/status_text.h"
#include "explore/stored.h"
#include "job/campaign.h"
#include "results/folder.h"

static const struct usage usage = {
    "CAMPAIGN.yaml | TABLE... [--watch] [--json]",
    "Shows the last save of each table, and the rate and time left of a run that holds it.\n"
    "\"checked\" is the furthest check that has passed.  A failed check or an unverified import\n"
    "is spelled out below the rows.  It reads no sealed segment; 'octab-verify' checks those.",
    "octab status checkpoints/* --watch", 1, ANY_NUMBER};

/* --watch ends only after several idle snapshots, as a campaign is idle between two jobs. */
enum { WATCH_MS = 1000, IDLE_SNAPSHOTS = 3 };

struct snapshot {
  struct pool pool;
  struct table_status *table;
  size_t count;
  json_t *json; /* NULL for text */
  enum status worst;
  bool running;
};

/* One bad table must not hide the others. */
static void note_failure(struct snapshot *snapshot, const struct failure *cause) {
  (void)fprintf(stderr, "octab: %s\n", cause->message);
  if (cause->status > snapshot->worst) snapshot->worst = cause->status;
  json_array_append_new(snapshot->json, json_pack("{so?}", "error", json_string(cause->message)));
}

/* `job` may be NULL. */
static void add_table(struct snapshot *snapshot, const char *table, const struct job *job) {
  struct failure cause;
  struct table_status status = {0};
  if (job) status = (struct table_status){.summary.game = job->game, .target = job->heaps};
  struct table_status *all =
      pool_grow(&snapshot->pool, snapshot->table, snapshot->count, sizeof *all, &cause);
  if (!all || !((job && !store_exists(table)) || table_status_read(table, &status, &cause))) {
    advise_on_table(table, &cause);
    note_failure(snapshot, &cause);
    record_free(&status.record);
    return;
  }
  if (snapshot->json) json_array_append_new(snapshot->json, table_status_json(&status));
  snapshot->running |= status.running;
  snapshot->table = all;
  all[snapshot->count++] = status;
}

/* An atlas names no games, so it stands for all the tables in its folder. */
static void add_atlas(struct snapshot *snapshot, const char *checkpoints) {
  struct texts tables = {0};
  struct failure cause;
  if (!folder_list(checkpoints, store_exists, &tables, &snapshot->pool, &cause))
    note_failure(snapshot, &cause);
  for (size_t i = 0; i < tables.count; i++) add_table(snapshot, tables.text[i], NULL);
}

static void add_campaign(struct snapshot *snapshot, const char *path) {
  struct campaign campaign;
  struct failure cause;
  bool sound = campaign_load(path, (const char *[SETTING_COUNT]){0}, &campaign, &cause);
  if (sound && campaign.atlas.digits) add_atlas(snapshot, campaign.job->checkpoints);
  for (size_t i = 0; sound && !campaign.atlas.digits && i < campaign.jobs; i++) {
    char table[PATH_MAX];
    sound = path_join(table, campaign.job[i].checkpoints, campaign.job[i].game.name, &cause);
    if (sound) add_table(snapshot, table, &campaign.job[i]);
  }
  if (!sound) note_failure(snapshot, &cause);
  campaign_free(&campaign);
}

static bool show(struct operands operands, struct snapshot *snapshot, bool redraw,
                 struct failure *failure) {
  for (int i = 0; i < operands.count; i++) {
    const char *path = operands.word[i], *slash = strrchr(path, '/');
    struct stat file;
    if (stat(path, &file) != 0 || S_ISDIR(file.st_mode))
      add_table(snapshot, path, NULL);
    else if (strcmp(slash ? slash + 1 : path, "README.md") != 0) /* a checkout has one here */
      add_campaign(snapshot, path);
  }
  if (redraw) printf("\033[H\033[J");
  if (!snapshot->json) status_print(snapshot->table, snapshot->count);
  for (size_t i = 0; i < snapshot->count; i++) record_free(&snapshot->table[i].record);
  pool_free(&snapshot->pool);
  return snapshot->json ? output_json(snapshot->json, failure) : output_flush(failure);
}

bool command_status(int argc, char **argv, struct failure *failure) {
  const char *json = NULL, *watch = NULL;
  const struct flag flags[] = {
      {"watch", NULL, "look again each second, until the runs end or Ctrl-C", &watch},
      {"json", NULL, "print an array of summaries", &json},
      {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure)) return false;
  if (watch) interrupt_catch();
  bool redraw = watch && !json && isatty(STDOUT_FILENO), seen_running = false;
  for (int idle = 0;;) {
    struct snapshot snapshot = {.json = json ? json_array() : NULL};
    if (!show(operands, &snapshot, redraw, failure)) return false;
    seen_running |= snapshot.running;
    idle = snapshot.running || !seen_running ? 0 : idle + 1;
    bool over =
        !watch || idle == IDLE_SNAPSHOTS || (!snapshot.count && snapshot.worst != STATUS_DONE);
    if (!over && !interrupt_signal()) (void)poll(NULL, 0, WATCH_MS);
    if (over || interrupt_signal())
      return snapshot.worst == STATUS_DONE || fail(failure, snapshot.worst, "%s", "");
    if (!redraw && !json) putchar('\n');
  }
}
