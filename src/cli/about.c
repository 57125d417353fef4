#include <stdio.h>

#include "base/interrupt.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "explore/dossier.h"
#include "explore/estimate.h"
#include "job/campaign.h"

static const struct usage usage = {
    "GAME [--heaps N] [--keep window] [--json]",
    "Gives a game's rules and names, the games that have the same values, what is published,\n"
    "how far others have gone, and octab's own result.  With --heaps it makes a trial of a few\n"
    "seconds, and estimates the time, memory and disk that a run needs on this machine.",
    "octab about treblecross --heaps 2^26", 1, 1};

enum { LINE_WIDTH = 96 };

static bool print_json(const struct dossier *dossier, struct estimate estimate,
                       struct failure *failure) {
  json_t *json = dossier_json(dossier);
  if (estimate.heaps)
    json_object_set_new(json, "estimate",
                        json_pack("{sf so so so}", "seconds", estimate.seconds, "memory",
                                  count_json(estimate.memory), "disk", count_json(estimate.disk),
                                  "heaps", count_json(estimate.heaps)));
  return output_json(json, failure);
}

static void print_takes(const struct game *game, unsigned digit) {
  unsigned count = 0, printed = 0;
  for (unsigned take = 1; take <= game->largest_take; take++) count += game->digit[take] == digit;
  for (unsigned take = 1; take <= game->largest_take; take++)
    if (game->digit[take] == digit) {
      printed++;
      printf("%s%u", printed == 1 ? "" : printed == count ? " or " : ", ", take);
    }
  printf(" token%s", count == 1 && game->digit[1] == digit ? "" : "s");
}

/* A line for each kind of move. */
static void print_rules(const struct game *game) {
  static const char *const LEAVING[] = {NULL,
                                        "if that is the whole heap",
                                        "and leave one heap",
                                        "and leave one heap or nothing",
                                        "and leave two heaps",
                                        "and leave two heaps or nothing",
                                        "and leave one heap or two",
                                        "and leave one heap, two or nothing"};
  if (game->digit[0])
    printf("  split a heap in two%s\n", game->unequal ? " of different sizes" : "");
  unsigned told = 1;
  for (unsigned take = 1; take <= game->largest_take; take++) {
    unsigned digit = game->digit[take];
    if (told >> digit & 1) continue;
    told |= 1U << digit;
    printf("  take ");
    print_takes(game, digit);
    printf(" %s\n", LEAVING[digit]);
  }
  if (game->endless_ones)
    printf("  take a whole heap of %u or more\n", game->largest_take + 1);
  else if (told == 1 && !game->digit[0])
    printf("  there is no move\n");
}

static void print_source(const struct row *row) {
  printf("(%s%s%s%s)", row->credit, *row->credit ? "; " : "", row->source,
         row->second_hand ? ", second-hand" : "");
}

static void print_computed(const struct dossier *dossier) {
  char path[PATH_MAX];
  const struct computed *result = dossier->computed;
  printf("\n%s%s.\n", computed_is_proved(result) && !rows_solution(dossier->rows) ? "Solved: " : "",
         computed_sentence(result, &dossier->game).text);
  if (computed_certificate(result, path))
    printf("Its certificate is %s.\n", path);
  else if (*result->certificate)
    printf("Its certificate is %s in octab's source.\n", result->certificate);
}

static void print_published(const struct dossier *dossier) {
  const struct published_rows rows = dossier->rows;
  struct periodicity period = rows_period(rows);
  const struct row *row = period.period ? &rows.row[rows.count - 1] : dossier->furthest.row;
  if (period.period) {
    printf("\nSolved%s%s: period %s from heap %s on%s ", *row->cousin ? ", as its cousin " : "",
           row->cousin, count_text(period.period).text, count_text(period.preperiod).text,
           row->not_least ? ", at the latest" : "");
  } else if (row) {
    bool own = strcmp(row->game, dossier->game.name) == 0;
    printf(
        "\nNo period is published for it or a cousin.  The furthest table by others"
        "%s%s%s has\n%s%s heaps ",
        own ? "" : ", of ", own ? "" : row->game, own ? "" : ",",
        dossier->furthest.at_least ? "at least " : "", count_text(dossier->furthest.heaps).text);
  } else {
    printf("\nThe catalogue has no published figures of it or a cousin");
  }
  if (row) print_source(row);
  puts(".");
}

/* The first, at column 0, also prints the heading. */
static void print_equivalent(const char *name, int shift, bool cousin, int *column) {
  if (*column == 0)
    printf("\n%s; (+s) marks one whose values come s heaps later:",
           cousin ? "Cousins, proved to have the same values"
                  : "The same values as far as they were compared");
  if (*column == 0 || *column > LINE_WIDTH - 16) *column = printf("\n ");
  *column += printf(" %s", name);
  if (shift) *column += printf("(%+d)", shift);
}

static bool is_listed(const struct equivalents *equivalents, const struct game *game) {
  for (size_t i = 0; i < equivalents->count; i++)
    if (strcmp(equivalents->list[i].game.name, game->name) == 0) return true;
  return false;
}

static void print_equivalents(const struct equivalents *equivalents, bool cousins) {
  int column = 0;
  for (size_t i = 1; i < equivalents->count; i++) {
    const struct equivalent *other = &equivalents->list[i];
    if (!other->source == cousins)
      print_equivalent(other->game.name, -other->shift, cousins, &column);
  }
  /* The catalogue need not have the cousins whose values come earlier. */
  struct game earlier = equivalents->list->game;
  for (int shift = -1; cousins && cousin_earlier(&earlier, &earlier); shift--)
    if (!is_listed(equivalents, &earlier)) print_equivalent(earlier.name, shift, true, &column);
  if (column) putchar('\n');
}

/* What stands before the next item of a list. */
static const char *joint(int *items) { return (*items)++ ? "," : ":"; }

/* Rows that follow one another from one source name it once, after the last. */
static void print_row(const struct row *row, const struct row *next) {
  int items = 0;
  printf("  %s heaps", row->heaps ? count_text(row->heaps).text : "all");
  for (enum figure i = 0; i < FIGURE_COUNT; i++)
    if (row->figure[i].known)
      printf("%s %s %s", joint(&items), FIGURE_KEYS[i], figure_text(row->figure, i).text);
  if (row->depth.known) printf("%s depth %s", joint(&items), count_text(row->depth.value).text);
  if (row->histogram.given) printf("%s a histogram", joint(&items));
  if (row->rare_heaps.given) printf("%s a list of the rare heaps", joint(&items));
  if (*row->digest) printf("%s a digest", joint(&items));
  putchar('\n');
  if (next && !strcmp(next->source, row->source) && !strcmp(next->credit, row->credit) &&
      !strcmp(next->cousin, row->cousin) && next->second_hand == row->second_hand)
    return;
  printf("    %s%s%s", *row->cousin ? "carried over from " : "", row->cousin,
         *row->cousin ? " " : "");
  print_source(row);
  putchar('\n');
}

static void print_estimate(const struct job *job, const struct estimate *estimate) {
  printf("\nA run to %s heaps%s, with %u thread%s and keep: %s, needs about\n",
         count_text(estimate->heaps).text,
         estimate->heaps < job->heaps ? ", which prove the period" : "", job->threads,
         job->threads == 1 ? "" : "s", KEEP_NAMES[job->keep]);
  printf("  %s, %s of memory and %s of disk, to judge by a trial of %s heaps.\n",
         duration_text(estimate->seconds).text, size_text(estimate->memory).text,
         size_text(estimate->disk).text, count_text(estimate->trial_heaps).text);
}

static bool print_text(const struct dossier *dossier, const struct job *job,
                       struct estimate estimate) {
  printf("%s", job->game.name);
  for (size_t i = 0; i < dossier->names.count; i++) printf(", %s", dossier->names.text[i]);
  puts("\n\nA move is made in one heap, and whoever cannot move loses:");
  print_rules(&job->game);
  bool ours_first =
      computed_period(dossier->computed, &job->game).period && !rows_solution(job->rows);
  if (ours_first) print_computed(dossier);
  print_published(dossier);
  if (dossier->computed && !ours_first) print_computed(dossier);
  print_equivalents(&dossier->equivalents, true);
  print_equivalents(&dossier->equivalents, false);
  if (job->rows.count) puts("\nPublished figures, which a run must match:");
  for (size_t i = 0; i < job->rows.count; i++)
    print_row(&job->rows.row[i], i + 1 < job->rows.count ? &job->rows.row[i + 1] : NULL);
  if (estimate.heaps) print_estimate(job, &estimate);
  return true;
}

bool command_about(int argc, char **argv, struct failure *failure) {
  const char *json = NULL, *given[SETTING_COUNT] = {0};
  const struct flag flags[] = {
      {"heaps", "N", "estimate a run to this size", &given[SETTING_HEAPS]},
      {"keep", "all|window", "for that run", &given[SETTING_KEEP]},
      {"threads", "N", "for that run; default: all that it may use", &given[SETTING_THREADS]},
      {"published", "FILE", "a catalogue other than the shipped one", &given[SETTING_PUBLISHED]},
      {"json", NULL, "print one JSON object", &json},
      {0}};
  struct operands operands;
  if (!flags_parse(&usage, flags, argc, argv, &operands, failure) ||
      !game_parse(operands.word[0], &(struct game){0}, failure))
    return false;
  bool estimated = given[SETTING_HEAPS];
  if (!estimated && (given[SETTING_KEEP] || given[SETTING_THREADS]))
    return fail(failure, STATUS_USAGE, "--keep and --threads go with --heaps");
  given[SETTING_GAME] = operands.word[0];
  if (estimated)
    interrupt_catch();
  else
    given[SETTING_HEAPS] = "1";
  struct campaign campaign;
  bool done = campaign_load(NULL, given, &campaign, failure);
  const struct job *job = campaign.job;
  struct dossier dossier = {0};
  struct estimate estimate = {0};
  if (done) dossier = (struct dossier){job->game, .rows = job->rows};
  done = done && dossier_gather(&dossier, job->catalogue, &campaign.pool, failure) &&
         (!estimated || estimate_job(job, dossier.computed, &estimate, failure)) &&
         (json ? print_json(&dossier, estimate, failure) : print_text(&dossier, job, estimate));
  campaign_free(&campaign);
  return done;
}
