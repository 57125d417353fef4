#include "job/verifier_input.h"

#include <inttypes.h>
#include <stdlib.h>

#include "results/record_json.h"
#include "results/summary_json.h"

static FILE *begin_file(struct verifier_input *input, struct spelled *path) {
  FILE *file = tmpfile();
  if (!file) return NULL;
  input->file[input->count++] = file;
  (void)snprintf(path->text, sizeof path->text, "/dev/fd/%d", fileno(file));
  return file;
}

/* Goes back to the start, since on macOS a process that opens /dev/fd/N shares our offset. */
static bool end_file(FILE *file) { return fseek(file, 0, SEEK_SET) == 0 && !ferror(file); }

/* Releases `json`. */
static bool put_json(struct verifier_input *input, json_t *json, struct spelled *path) {
  json_auto_t *held = json;
  FILE *file = begin_file(input, path);
  if (file) (void)json_dumpf(held, file, 0);
  return file && end_file(file);
}

/* A list may be longer than a catalogue may be, so it gets a file of its own. */
static bool put_list(struct verifier_input *input, json_t *row, const char *key, struct list list,
                     bool numbered) {
  if (!list.given) return true;
  if (!list.count) return json_object_set_new(row, key, json_array()) == 0;
  struct spelled path;
  FILE *file = begin_file(input, &path);
  if (!file) return false;
  for (size_t i = 0; i < list.count; i++) {
    if (numbered) (void)fprintf(file, "%zu ", i);
    (void)fprintf(file, "%" PRIu64 "\n", list.item[i]);
  }
  json_object_set_new(row, key, json_string(path.text));
  return end_file(file);
}

/* The verifier reads this JSON as YAML, which refuses some characters outside ASCII.  The source is
 * only a label in its messages, so each character outside ASCII becomes a question mark. */
static json_t *label_json(const char *source) {
  char label[256];
  size_t size = 0;
  for (; *source && size + 1 < sizeof label; source++)
    if ((*source & 0xc0) != 0x80)
      label[size++] = (char)(*source & 0x80 || *source == 0x7f ? '?' : *source);
  return json_stringn(label, size);
}

bool verifier_input_open(struct verifier_input *input, struct published_rows rows,
                         const struct summary *summary) {
  *input = (struct verifier_input){.file = calloc(2 + 2 * rows.count, sizeof(FILE *))};
  json_auto_t *catalogue = json_array();
  for (size_t i = 0; input->file && i < rows.count; i++) {
    struct row row = rows.row[i];
    row.credit = row.cousin = "";
    json_t *json = row_json(&row, false);
    json_array_append_new(catalogue, json);
    json_object_set_new(json, "source", label_json(row.source));
    if (!put_list(input, json, "histogram", row.histogram, true) ||
        !put_list(input, json, "rare_heaps", row.rare_heaps, false))
      return false;
  }
  return input->file && put_json(input, json_incref(catalogue), &input->catalogue) &&
         (!summary || put_json(input, summary_json(summary), &input->summary));
}

void verifier_input_close(struct verifier_input *input) {
  while (input->count) (void)fclose(input->file[--input->count]);
  free(input->file);
}
