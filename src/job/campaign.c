/* The file's top level, each entry of `jobs` and the flags each become a layer: a JSON object of
 * texts by key.  Each text is tried as it is read, while its line is known. */
#include "job/campaign.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "job/catalogue.h"
#include "job/json.h"
#include "job/reader.h"

static const char *key_name(int index) {
  return index < SETTING_COUNT ? SETTINGS[index].key : NULL;
}

struct flag_name flag_name(const struct setting *setting) {
  struct flag_name name = {0};
  for (size_t i = 0; setting->key[i]; i++)
    name.text[i] = (char)(setting->key[i] == '_' ? '-' : setting->key[i]);
  return name;
}

/* Paths are bytes, and need not be UTF-8.  No shell has been over a job file to expand a ~. */
static bool put_text(json_t *layer, const struct setting *setting, const char *text,
                     struct failure *failure) {
  char path[2 * PATH_MAX];
  if (strncmp(text, "~/", 2) == 0 && getenv("HOME")) {
    (void)snprintf(path, sizeof path, "%s%s", getenv("HOME"), text + 1);
    text = path;
  }
  struct job trial = {0};
  if (setting->apply && !setting->apply(&trial, text, failure)) return false;
  json_object_set_new(layer, setting->key, json_string_nocheck(text));
  return true;
}

static bool read_text(struct reader *reader, json_t *layer, const struct setting *setting) {
  const char *text = reader_scalar(reader, setting->key);
  return text &&
         (put_text(layer, setting, text, reader->failure) || reader_blame(reader, setting->key));
}

static json_t *place_of(const struct reader *reader) {
  char place[PATH_MAX];
  (void)snprintf(place, sizeof place, "%s:%zu", reader->name, reader_line(reader));
  return json_string_nocheck(place);
}

static bool read_row(struct reader *reader, void *layer) {
  return json_object_set_new(layer, "published", row_read(reader, true)) == 0;
}

static bool read_jobs(struct reader *reader, void *layer);

static bool read_layer(struct reader *reader, json_t *layer, bool top) {
  if (reader->event.type != YAML_MAPPING_START_EVENT)
    return reader_fail(reader, reader_line(reader),
                       "a job is a mapping, with lines such as 'game: 0.007' (note the space)%s",
                       top ? "; several jobs go in a list under 'jobs'" : "");
  json_object_set_new(layer, "place", place_of(reader));
  struct keys keys = {.name = key_name};
  for (int index = 0; reader_key(reader, &keys, &index);) {
    if (index == END_OF_MAPPING) return true;
    const struct setting *setting = &SETTINGS[index];
    bool read = false;
    if (strcmp(setting->key, "jobs") == 0) {
      read = top ? read_jobs(reader, layer)
                 : reader_fail(reader, reader_line(reader), "jobs cannot be nested");
    } else if (strcmp(setting->key, "published") == 0) {
      json_object_set_new(layer, "published_at", place_of(reader));
      read = reader->event.type == YAML_MAPPING_START_EVENT ? read_row(reader, layer)
                                                            : read_text(reader, layer, setting);
    } else {
      read = read_text(reader, layer, setting);
    }
    if (!read) return false;
  }
  return false;
}

static bool read_jobs(struct reader *reader, void *layer) {
  size_t line = reader_line(reader);
  if (reader->event.type != YAML_SEQUENCE_START_EVENT)
    return reader_fail(reader, line, "jobs is a list, each job starting with '- '");
  json_t *jobs = json_array();
  json_object_set_new(layer, "jobs", jobs);
  while (reader_next(reader)) {
    if (reader->event.type == YAML_SEQUENCE_END_EVENT)
      return json_array_size(jobs) || reader_fail(reader, line, "the list of jobs is empty");
    if (json_array_size(jobs) == MAX_JOBS)
      return reader_fail(reader, reader_line(reader), "too many jobs; the limit is %d", MAX_JOBS);
    json_t *entry = json_object();
    json_array_append_new(jobs, entry);
    if (!read_layer(reader, entry, false)) return false;
  }
  return false;
}

static bool read_top(struct reader *reader, void *layer) { return read_layer(reader, layer, true); }

static bool blame(const char *place, struct failure *failure) {
  struct failure cause = *failure;
  return fail(failure, cause.status, "%s%s%s", place, *place ? ": " : "", cause.message);
}

static bool read_flag(json_t *layer, const struct setting *setting, const char *text,
                      struct failure *failure) {
  char flag[32];
  (void)snprintf(flag, sizeof flag, "--%s", flag_name(setting).text);
  if (!*text) return fail(failure, STATUS_USAGE, "%s has no value", flag);
  if (strcmp(setting->key, "jobs") == 0) return reader_run(flag, text, read_jobs, layer, failure);
  if (strcmp(setting->key, "published") == 0) {
    json_object_set_new(layer, "published_at", json_string(flag));
    if (*text == '{') return reader_run(flag, text, read_row, layer, failure);
  }
  return put_text(layer, setting, text, failure) || blame(flag, failure);
}

/* `catalogues` holds those read so far, by name, since the jobs of a campaign share them. */
static bool find_rows(struct job *job, json_t *catalogues, struct failure *failure) {
  json_t *published = json_object_get(job->given, "published");
  if (json_is_object(published)) {
    json_auto_t *row = json_pack("{ss ss}", "game", job->game.name, "source", "the job");
    json_object_update(row, published);
    job->rows = json_pack("[O]", row);
    return text_is(row, "game", job->game.name) ||
           fail(failure, STATUS_USAGE, "the published row is of %s, but the job is of %s",
                get_text(row, "game"), job->game.name);
  }
  const char *name = json_string_value(published);
  if (strcasecmp(name, "none") != 0 && !json_object_get(catalogues, name)) {
    json_t *catalogue = catalogue_load(strcasecmp(name, "auto") == 0 ? NULL : name, failure);
    if (!catalogue) return false;
    json_object_set_new_nocheck(catalogues, name, catalogue);
  }
  job->rows = catalogue_rows(json_object_get(catalogues, name), &job->game);
  return true;
}

static bool settle(struct job *job, json_t *catalogues, struct failure *failure) {
  for (const struct setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
    if (!setting->apply) continue;
    const char *text = json_string_value(json_object_get(job->given, setting->key));
    if (!text) text = setting->fallback;
    if (!text)
      failure_set(failure, STATUS_USAGE, "the job needs '%s' (or --%s): %s", setting->key,
                  setting->key, setting->help);
    if (!text || !setting->apply(job, text, failure))
      return blame(get_text(job->given, "place"), failure);
  }
  return find_rows(job, catalogues, failure) ||
         blame(get_text(job->given, "published_at"), failure);
}

bool campaign_load(const char *path, const char *const flags[SETTING_COUNT],
                   struct campaign *campaign, struct failure *failure) {
  *campaign = (struct campaign){0};
  json_auto_t *top = json_pack("{ss}", "published", "auto");
  json_auto_t *over = json_object();
  json_auto_t *catalogues = json_object();
  if (path && !reader_run(path, NULL, read_top, top, failure)) return false;
  for (int i = 0; i < SETTING_COUNT; i++)
    if (flags[i] && !read_flag(over, &SETTINGS[i], flags[i], failure)) return false;
  json_object_update(top, over);
  const json_t *entries = json_object_get(top, "jobs");
  size_t jobs = entries ? json_array_size(entries) : 1;
  if (jobs > 1 && json_object_get(over, "game"))
    return fail(failure, STATUS_USAGE,
                "--game would give all %zu jobs one game; pick a job with --list and --job", jobs);
  campaign->job = calloc(jobs, sizeof *campaign->job);
  if (!campaign->job) return fail(failure, STATUS_RESOURCES, "out of memory for the jobs");
  while (campaign->jobs < jobs) {
    json_t *entry = json_array_get(entries, campaign->jobs);
    struct job *job = &campaign->job[campaign->jobs++];
    job->given = json_copy(top);
    if (entry) json_object_update(job->given, entry);
    json_object_update(job->given, over);
    job->own_limit = json_object_get(entry, "time_limit") && !json_object_get(over, "time_limit");
    if (!settle(job, catalogues, failure)) return false;
  }
  return true;
}

void campaign_free(struct campaign *campaign) {
  for (size_t i = 0; i < campaign->jobs; i++) {
    json_decref(campaign->job[i].given);
    json_decref(campaign->job[i].rows);
  }
  free(campaign->job);
}
