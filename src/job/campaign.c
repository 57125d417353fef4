/* Settings come in three layers, of which the later wins: the file's top level, an entry of `jobs`,
 * and the flags.  Each value is checked as it is read, so that a message can name its line. */
#include "job/campaign.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/json.h"
#include "results/folder.h"
#include "text/yaml.h"

struct layer {
  const char *text[SETTING_COUNT];
  struct entry *row;                /* the value of `published`, if that is a row */
  const char *place, *published_at; /* file and line, for messages; may be NULL */
  struct layer *entry;              /* the entries of `jobs` */
  size_t entries;
  struct atlas_plan *atlas;
};

/* The catalogues read so far.  Each is read once, however many jobs name it. */
struct loaded_catalogue {
  const char *name;
  struct catalogue catalogue;
  struct loaded_catalogue *next;
};

static const char *key_name(int index) {
  return index < SETTING_COUNT ? SETTINGS[index].key : NULL;
}

struct flag_name flag_name(const struct setting *setting) {
  struct flag_name name = {0};
  for (size_t i = 0; setting->key[i]; i++)
    name.text[i] = (char)(setting->key[i] == '_' ? '-' : setting->key[i]);
  return name;
}

/* Expands and checks a value.  A flag's variables have been expanded by the shell already. */
static bool put_text(struct layer *layer, int index, const char *text, bool in_file,
                     struct pool *pool, struct failure *failure) {
  text = layer->text[index] = reader_expand(pool, text, in_file, failure);
  return text && setting_apply((enum setting_index)index, text, &(struct job){0}, failure);
}

static const char *place_of(const struct reader *reader) {
  return pool_print(reader->pool, reader->failure, "%s:%zu", reader->name, reader_line(reader));
}

static bool read_row(struct reader *reader, void *context) {
  struct layer *layer = context;
  layer->text[SETTING_PUBLISHED] = "none";
  layer->row = pool_take(reader->pool, sizeof *layer->row, reader->failure);
  return layer->row && entry_read(reader, true, layer->row);
}

static bool read_atlas(struct reader *reader, void *context) {
  struct layer *layer = context;
  layer->atlas = pool_take(reader->pool, sizeof *layer->atlas, reader->failure);
  return layer->atlas && atlas_plan_read(reader, layer->atlas);
}

static bool read_jobs(struct reader *reader, void *context);

static bool read_value(struct reader *reader, struct layer *layer, int index, bool top) {
  const char *key = SETTINGS[index].key;
  if (index == SETTING_JOBS || index == SETTING_ATLAS)
    return top ? (index == SETTING_JOBS ? read_jobs : read_atlas)(reader, layer)
               : reader_fail(reader, reader_line(reader), "%s cannot be nested", key);
  if (index == SETTING_PUBLISHED) {
    layer->published_at = place_of(reader);
    if (reader->event.type == YAML_MAPPING_START_EVENT) return read_row(reader, layer);
  }
  const char *text = (index == SETTING_GAME ? reader_game : reader_scalar)(reader, key);
  return text && (put_text(layer, index, text, true, reader->pool, reader->failure) ||
                  reader_blame(reader, key));
}

static bool read_layer(struct reader *reader, struct layer *layer, bool top) {
  if (reader->event.type != YAML_MAPPING_START_EVENT)
    return reader_fail(reader, reader_line(reader),
                       "a job is a mapping, with lines such as 'game: 0.007' (note the space)%s",
                       top ? "; several jobs go in a list under 'jobs'" : "");
  layer->place = place_of(reader);
  struct keys keys = {.name = key_name};
  for (int index = 0; reader_key(reader, &keys, &index);) {
    if (index == END_OF_MAPPING) return true;
    if (!read_value(reader, layer, index, top)) return false;
  }
  return false;
}

static bool read_jobs(struct reader *reader, void *context) {
  struct layer *layer = context;
  size_t line = reader_line(reader);
  if (reader->event.type != YAML_SEQUENCE_START_EVENT)
    return reader_fail(reader, line, "jobs is a list, each job starting with '- '");
  for (; reader_next(reader); layer->entries++) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT)
      return layer->entries || reader_fail(reader, line, "the list of jobs is empty");
    if (layer->entries == MAX_JOBS)
      return reader_fail(reader, reader_line(reader), "too many jobs; the limit is %d", MAX_JOBS);
    layer->entry =
        pool_grow(reader->pool, layer->entry, layer->entries, sizeof *layer, reader->failure);
    if (!layer->entry || !read_layer(reader, &layer->entry[layer->entries], false)) return false;
  }
  return false;
}

static bool read_top(struct reader *reader, void *layer) { return read_layer(reader, layer, true); }

/* Puts `place`, if there is one, before the message of the failure.  Always false. */
static bool fail_at(const char *place, struct failure *failure) {
  struct failure cause = *failure;
  return place && fail(failure, cause.status, "%s: %s", place, cause.message);
}

static bool read_flag(struct layer *layer, int index, const char *text, struct pool *pool,
                      struct failure *failure) {
  const char *flag = pool_print(pool, failure, "--%s", flag_name(&SETTINGS[index]).text);
  if (!flag) return false;
  if (!*text) return fail(failure, STATUS_USAGE, "%s has no value", flag);
  if (index == SETTING_JOBS) return reader_run(flag, text, read_jobs, layer, pool, failure);
  if (index == SETTING_ATLAS) return reader_run(flag, text, read_atlas, layer, pool, failure);
  if (index == SETTING_PUBLISHED) {
    layer->published_at = flag;
    if (*text == '{') return reader_run(flag, text, read_row, layer, pool, failure);
  }
  return put_text(layer, index, text, false, pool, failure) || fail_at(flag, failure);
}

static void override(struct layer *under, const struct layer *over) {
  for (int i = 0; i < SETTING_COUNT; i++)
    if (over->text[i]) under->text[i] = over->text[i];
  if (over->place) under->place = over->place;
  if (!over->text[SETTING_PUBLISHED]) return;
  under->row = over->row;
  under->published_at = over->published_at;
}

static const struct catalogue *catalogue_named(const char *name,
                                               struct loaded_catalogue **catalogues,
                                               struct pool *pool, struct failure *failure) {
  static const struct catalogue EMPTY = {0};
  if (strcasecmp(name, "none") == 0) return &EMPTY;
  struct loaded_catalogue *loaded = *catalogues;
  while (loaded && strcmp(loaded->name, name) != 0) loaded = loaded->next;
  if (loaded) return &loaded->catalogue;
  loaded = pool_take(pool, sizeof *loaded, failure);
  if (!loaded) return NULL;
  *loaded = (struct loaded_catalogue){.name = name, .next = *catalogues};
  *catalogues = loaded;
  const char *path = strcasecmp(name, "auto") == 0 ? NULL : name;
  return catalogue_load(path, pool, &loaded->catalogue, failure) ? &loaded->catalogue : NULL;
}

static bool take_own_row(struct job *job, struct entry *entry, struct pool *pool,
                         struct failure *failure) {
  if (*entry->row.game && strcmp(entry->row.game, job->game.name) != 0)
    return fail(failure, STATUS_USAGE, "the published row is of %s, but the job is of %s",
                entry->row.game, job->game.name);
  if (!entry_complete(entry, pool, failure)) return false;
  struct row row = entry->row;
  row.game = job->game.name;
  return rows_insert(&job->rows, &row, pool, failure);
}

/* A job that goes on from a table need not name its game.  A folder of results names it even when
 * its certificate has been set aside by this run's own results, so the same command resumes. */
static bool name_game(struct layer *given, struct pool *pool, struct failure *failure) {
  const char *from = given->text[SETTING_FROM];
  if (given->text[SETTING_GAME] || !from || strcasecmp(from, "none") == 0) return true;
  bool results = is_results_folder(from);
  json_auto_t *summary = results ? results_load(from, "summary.json", failure) : NULL;
  struct store *source = results ? NULL : store_open(from, failure);
  if (summary || source)
    given->text[SETTING_GAME] = pool_print(
        pool, failure, "%s", source ? store_facts(source)->game.name : get_text(summary, "game"));
  store_close(source);
  return given->text[SETTING_GAME] || fail_at(given->place, failure);
}

static bool make_job(struct job *job, struct layer *given, struct loaded_catalogue **catalogues,
                     struct pool *pool, struct failure *failure) {
  if (!name_game(given, pool, failure)) return false;
  job->verify_given = given->text[SETTING_VERIFY];
  job->keep_given = given->text[SETTING_KEEP];
  for (enum setting_index i = 0; i < SETTING_JOBS; i++) {
    const struct setting *setting = &SETTINGS[i];
    const char *text = given->text[i] = given->text[i] ? given->text[i] : setting->fallback;
    if (!text)
      failure_set(failure, STATUS_USAGE, "the job needs '%s' (or --%s): %s", setting->key,
                  setting->key, setting->help);
    if (!text || !setting_apply(i, text, job, failure)) return fail_at(given->place, failure);
  }
  job->catalogue = catalogue_named(given->text[SETTING_PUBLISHED], catalogues, pool, failure);
  return (job->catalogue &&
          (given->row ? take_own_row(job, given->row, pool, failure)
                      : catalogue_rows(job->catalogue, &job->game, true, &job->rows, failure))) ||
         fail_at(given->published_at, failure);
}

bool campaign_load(const char *path, const char *const flags[SETTING_COUNT],
                   struct campaign *campaign, struct failure *failure) {
  *campaign = (struct campaign){0};
  struct pool *pool = &campaign->pool;
  struct layer top = {0}, over = {0};
  if (path && !reader_run(path, NULL, read_top, &top, pool, failure)) return false;
  for (int i = 0; i < SETTING_COUNT; i++)
    if (flags[i] && !read_flag(&over, i, flags[i], pool, failure)) return false;
  const struct layer *list = over.entries ? &over : &top;
  if (over.atlas || top.atlas) {
    campaign->atlas = *(over.atlas ? over.atlas : top.atlas);
    if (list->entries || top.text[SETTING_GAME] || over.text[SETTING_GAME] || top.row || over.row ||
        top.text[SETTING_FROM] || over.text[SETTING_FROM])
      return fail(
          failure, STATUS_USAGE,
          "an atlas chooses its own games, so it takes no game, jobs, from or published row");
    top.text[SETTING_GAME] = "0.0";
  }
  size_t jobs = list->entries ? list->entries : 1;
  if (jobs > 1 && over.text[SETTING_GAME])
    return fail(failure, STATUS_USAGE,
                "--game would give all %zu jobs one game; pick a job with --list and --job", jobs);
  campaign->job = pool_take(pool, jobs * sizeof *campaign->job, failure);
  for (struct loaded_catalogue *catalogues = NULL; campaign->job && campaign->jobs < jobs;
       campaign->jobs++) {
    const struct layer *entry = list->entries ? &list->entry[campaign->jobs] : &(struct layer){0};
    struct job *job = &campaign->job[campaign->jobs];
    struct layer given = top;
    override(&given, entry);
    override(&given, &over);
    job->own_limit = entry->text[SETTING_TIME_LIMIT] && !over.text[SETTING_TIME_LIMIT];
    if (!make_job(job, &given, &catalogues, pool, failure)) return false;
  }
  return campaign->job;
}

void campaign_free(struct campaign *campaign) { pool_free(&campaign->pool); }
