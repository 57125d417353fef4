#include <math.h>
#include <stdio.h>

#include "base/interrupt.h"
#include "base/progress.h"
#include "base/quantity.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "explore/standard.h"
#include "explore/stored.h"
#include "job/atlas.h"
#include "job/campaign.h"
#include "job/job.h"

static const struct usage usage = {
    "[JOB.yaml] [--KEY VALUE]...",
    "Extends a game's table, checking it against the published figures on the way, has\n"
    "it verified, and writes the results.  A run that is stopped saves and exits 75, and\n"
    "the same command resumes.  The flags down to --atlas are also the keys of a job file;\n"
    "a flag wins over the file.  With no --verify, a period is checked at level full.",
    "octab run --game 0.6 --heaps 2^22", 0, 1};

struct choices {
  const char *setting[SETTING_COUNT], *rewind, *recheck, *list, *job;
};

static bool parse(int argc, char **argv, struct choices *given, struct operands *operands,
                  struct failure *failure) {
  struct flag flags[SETTING_COUNT + 5] = {
      [SETTING_COUNT] = {"rewind", "HEAP", "first set aside the heaps from HEAP on",
                         &given->rewind},
      {"recheck", NULL, "discard recorded checks and receipts, and check afresh", &given->recheck},
      {"list", NULL, "print each job's game, one a line, and run none", &given->list},
      {"job", "I", "run only the Ith job, counting from 1", &given->job},
  };
  struct flag_name names[SETTING_COUNT];
  char helps[SETTING_COUNT][96];
  for (int i = 0; i < SETTING_COUNT; i++) {
    const struct setting *setting = &SETTINGS[i];
    names[i] = flag_name(setting);
    if (setting->fallback)
      (void)snprintf(helps[i], sizeof helps[i], "%s [%s]", setting->help, setting->fallback);
    flags[i] = (struct flag){names[i].text, setting->argument,
                             setting->fallback ? helps[i] : setting->help, &given->setting[i]};
  }
  return flags_parse(&usage, flags, argc, argv, operands, failure);
}

static bool run_all(const struct campaign *campaign, double start, struct failure *failure) {
  enum status status = STATUS_DONE;
  size_t done = 0, failed = 0;
  for (size_t i = 0; i < campaign->jobs; i++) {
    const struct job *job = &campaign->job[i];
    log_line("job %zu of %zu: %s", i + 1, campaign->jobs, job->game.name);
    if (job_run(job, start, &(struct outcome){0}, failure)) {
      done++;
      continue;
    }
    log_line("job %zu of %zu: %s", i + 1, campaign->jobs, failure->message);
    status = job_more_urgent(status, failure->status);
    if (failure->status != STATUS_STOPPED)
      failed++;
    else if (interrupt_signal() || !job->own_limit)
      break;
  }
  if (status != STATUS_DONE)
    return fail(failure, status, "of %zu jobs, %zu done, %zu failed and %zu left to resume",
                campaign->jobs, done, failed, campaign->jobs - done - failed);
  log_line("all %zu jobs are done", done);
  return true;
}

static bool run_atlas(struct campaign *campaign, const struct choices *given, double start,
                      struct failure *failure) {
  const struct job *pattern = campaign->job;
  if (given->rewind)
    return fail(failure, STATUS_USAGE,
                "--rewind is for one table; name its --game and --checkpoints, without the atlas");
  double deadline = pattern->time_limit > 0 ? start + pattern->time_limit : INFINITY;
  struct game *games = NULL;
  size_t count = 0;
  uint64_t chosen = 0;
  if (!standard_games(pattern, campaign->atlas.digits, !given->list, interrupt_stop(&deadline),
                      &campaign->pool, &games, &count, failure))
    return failure->status == STATUS_STOPPED &&
           fail(failure, STATUS_STOPPED,
                "stopped while finding the standard games; the same command starts that again");
  if (given->job && !flag_count("job", given->job, 1, count, &chosen, failure)) return false;
  if (chosen) {
    games += chosen - 1;
    count = 1;
  }
  for (size_t i = 0; given->list && i < count; i++) puts(games[i].name);
  return given->list || atlas_run(&campaign->atlas, pattern, games, count, !chosen, start, failure);
}

static bool carry_out(struct campaign *campaign, const struct choices *given, double start,
                      struct failure *failure) {
  for (size_t i = 0; i < campaign->jobs; i++) campaign->job[i].recheck = given->recheck;
  if (campaign->atlas.digits) return run_atlas(campaign, given, start, failure);
  uint64_t chosen = campaign->jobs == 1, rewind = 0;
  if (given->job && !flag_count("job", given->job, 1, campaign->jobs, &chosen, failure))
    return false;
  if (given->rewind && !flag_count("rewind", given->rewind, 0, STORE_MAX_HEAPS, &rewind, failure))
    return false;
  if (given->list) {
    for (size_t i = 0; i < campaign->jobs; i++)
      if (!chosen || chosen == i + 1) puts(campaign->job[i].game.name);
    return true;
  }
  if (chosen) {
    campaign->job[chosen - 1].rewind = known_if(given->rewind, rewind);
    return job_run(&campaign->job[chosen - 1], start, &(struct outcome){0}, failure);
  }
  if (given->rewind)
    return fail(failure, STATUS_USAGE, "--rewind is for one table; pick its job with --job");
  return run_all(campaign, start, failure);
}

bool command_run(int argc, char **argv, struct failure *failure) {
  double start = clock_seconds();
  interrupt_catch();
  struct choices given = {0};
  struct operands operands;
  if (!parse(argc, argv, &given, &operands, failure)) return false;
  struct campaign campaign;
  bool done =
      campaign_load(operands.count ? operands.word[0] : NULL, given.setting, &campaign, failure) &&
      carry_out(&campaign, &given, start, failure);
  campaign_free(&campaign);
  const char *from = given.setting[SETTING_FROM];
  return done || (from && advise_on_table(from, failure));
}
